package dev.waybill.tfe.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.checkpoint.WatchState;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunInclude;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes an existing run one step further. A poll is one request, and everything is decided afresh from that reply's
 * action flags, so no status has to be seen, or known, for the run to be followed correctly.
 */
public final class RunStepper {
    /** How long a confirmation whose reply was lost has to show its effect, before it is taken never to have arrived. */
    private static final Duration CONFIRMATION_GRACE = Duration.ofMinutes(1);

    public static final String SUPERSEDED = "Superseded: the configuration or inputs changed";

    private final RunPoller poller;
    private final TfeClient tfe;
    private final WatchState state;
    private final RunPlans plans;
    private final RunLogs logs;

    public RunStepper(RunPoller poller, RunPlans plans) {
        this.poller = poller;
        this.tfe = poller.tfe;
        this.state = poller.checkpoint.watch;
        this.plans = plans;
        this.logs = new RunLogs(poller);
    }

    /** Polls a run once, and confirms nothing. A run that has ended badly is thrown, with its diagnostics. */
    public static UnitResult observe(TfeClient tfe, String runId) {
        FollowSettings settings = FollowSettings.observing(FollowSettings.DEFAULT_POLL_INTERVAL);
        RunPoller poller = new RunPoller(tfe, settings, Checkpoint.parse(runId));
        return poller.step(new RunStepper(poller, new RunPlans(tfe))::advance);
    }

    /** Even a run that is to apply by itself can: it waits if its creator may not apply. */
    public static boolean needsPerson(Run run) {
        return run.status().awaitsOverride() || PolledRun.isConfirmable(run);
    }

    public UnitResult advance() {
        return advance(ahead -> false);
    }

    /** Shows {@code makeWay} the run that this one is queued behind, which returns whether it dealt with it. */
    public UnitResult advance(Predicate<Run> makeWay) {
        PolledRun polled = read();
        Run run = polled.run;
        if (poller.settings.streamLogs()) {
            logs.forward(polled, PhaseStatus::isFinal);
        }
        if (run.status().isFinal()) {
            return conclude(polled);
        }
        if (run.status().awaitsOverride()) {
            String failed = new FailedChecks(tfe, run).names().orElse("the failed check");
            return hold(run.id() + " is " + run.status() + ": a person must override " + failed + " or discard the run,"
                            + atPage())
                    .build();
        }
        if (PolledRun.isConfirmable(run)) {
            return isBeingConfirmed() ? poller.running(run.id() + " is being confirmed") : decide(polled);
        }
        Optional<String> obstacle = RunQueue.obstacleTo(poller, run, makeWay);
        if (obstacle.isPresent()) {
            return hold(run.id() + " is queued behind " + obstacle.get()).build();
        }
        state.held = false;
        String status = run.id() + " is " + run.status();
        if (poller.settings.streamLogs()) {
            // The status announces the phase under way, so it comes before that phase's lines.
            poller.report(ProgressEvent.Kind.STATUS, status);
            logs.forward(polled, phase -> !phase.isFinal());
        }
        return poller.running(status);
    }

    /** Gets the run out of the workspace's way without applying it, and returns whether that is done. */
    public boolean abandon() {
        Run run = read().run;
        return run.status().isFinal()
                || run.planOnly()
                || (run.actions().isDiscardable() && discard(tfe, run, SUPERSEDED));
    }

    private PolledRun read() {
        String id = requireNonNull(state.run);
        Run run = state.started && state.url != null
                ? tfe.runs().read(id, RunInclude.PLAN, RunInclude.APPLY)
                : tfe.runs().read(id, RunInclude.PLAN, RunInclude.APPLY, RunInclude.WORKSPACE);
        state.started = !run.status().equals(RunStatus.PENDING);
        if (state.url == null) {
            Included.orRead(run.workspace(), workspaceId -> tfe.workspaces().read(workspaceId))
                    .ifPresent(workspace -> state.url = poller.pageOf(workspace, id));
        }
        return new PolledRun(tfe, run);
    }

    private UnitResult.Builder hold(String message) {
        state.held = true;
        return poller.awaitingPerson(message);
    }

    private String atPage() {
        return state.url == null ? " on its page" : " at " + state.url;
    }

    // A confirmation takes effect some time after it is accepted, and until then the run still looks confirmable.
    private boolean isBeingConfirmed() {
        Instant sentAt = state.confirmationSentAt;
        return state.confirmed || (sentAt != null && !poller.hasPassed(CONFIRMATION_GRACE, sentAt));
    }

    private UnitResult decide(PolledRun polled) {
        Run run = polled.run;
        Approval approval = poller.settings.approval();
        boolean automatic = approval.isAutomatic();
        Plan plan = automatic ? plans.counted(polled) : plans.detailed(polled, logs);
        Decision decision = automatic || RunPlans.isDisclosed(polled, plan)
                ? approval.decide(plan)
                : Decision.hold("the server does not say what the plan would change");
        if (decision.isRejected()) {
            return discard(tfe, run, "Rejected: " + decision.reason())
                    ? poller.result(UnitStatus.REJECTED)
                            .message(poller.unapplied(decision.reason()))
                            .plan(plan)
                            .build()
                    : poller.running(run.id() + " moved on before it could be discarded");
        }
        boolean forbidden = run.attributes().find("permissions.can-apply").equals(Optional.of(Value.of(false)));
        if (decision.isApproved() && !forbidden) {
            return confirm(run);
        }
        String why = decision.isApproved() ? "this token may not apply runs" : decision.reason();
        return hold(run.id() + " waits for confirmation" + atPage() + " (" + why + ")")
                .plan(plan)
                .build();
    }

    private UnitResult confirm(Run run) {
        state.held = false;
        state.confirmationSentAt = poller.now();
        try {
            tfe.runs().apply(run.id(), "Confirmed by Waybill");
            state.confirmed = true;
        } catch (ConflictException movedOn) {
            // A person acted first, or a further check began. The next poll tells which.
            state.confirmationSentAt = null;
        }
        return poller.running(run.id() + " is being confirmed");
    }

    /** Returns false if the run had moved on. */
    public static boolean discard(TfeClient tfe, Run run, String comment) {
        try {
            tfe.runs().discard(run.id(), comment);
            return true;
        } catch (ConflictException movedOn) {
            return false;
        }
    }

    private UnitResult conclude(PolledRun polled) {
        Run run = polled.run;
        RunStatus status = run.status();
        if (status.equals(RunStatus.DISCARDED)) {
            return poller.result(UnitStatus.REJECTED)
                    .message(poller.unapplied(run.id() + " was discarded"))
                    .build();
        }
        if (status.equals(RunStatus.CANCELED) || status.equals(RunStatus.FORCE_CANCELED)) {
            throw poller.failure(RunException.Reason.CANCELED, run.id() + " was cancelled.");
        }
        if (!status.isSuccess() || logs.hasFailedPhase(polled)) {
            throw logs.failureOf(polled);
        }
        boolean applied = status.equals(RunStatus.APPLIED);
        String caveat = Objects.toString(poller.checkpoint.launch.caveat, "");
        if (!applied && polled.hasChanges()) {
            return poller.result(UnitStatus.PLANNED)
                    .message(caveat)
                    .plan(plans.detailed(polled, logs))
                    .build();
        }
        UnitResult.Builder result = poller.result(applied ? UnitStatus.APPLIED : UnitStatus.UNCHANGED)
                .message(caveat)
                .plan(plans.counted(polled));
        try {
            Optional<Outputs> outputs = StateOutputs.ofRun(tfe, polled);
            if (outputs.isEmpty()) {
                return poller.running(run.id() + " has ended, and the server is reading its state");
            }
            result.outputs(outputs.get());
        } catch (ResponseException failure) {
            if (Outage.explains(failure)) {
                throw failure;
            }
            result.outputsUnreadable(failure);
        }
        poller.report(ProgressEvent.Kind.STATUS, run.id() + " is " + status);
        return result.build();
    }
}
