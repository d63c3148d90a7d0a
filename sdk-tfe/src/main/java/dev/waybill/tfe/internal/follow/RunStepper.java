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
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.checkpoint.WatchState;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunInclude;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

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

    public static boolean needsPerson(Run run) {
        return run.status().awaitsOverride() || (run.actions().isConfirmable() && !run.autoApply());
    }

    public UnitResult advance() {
        Run run = read();
        if (poller.settings.streamLogs()) {
            logs.forward(run, PhaseStatus::isFinal);
        }
        if (run.status().isFinal()) {
            return conclude(run);
        }
        if (run.actions().isConfirmable()) {
            return isBeingConfirmed() ? poller.running(run.id() + " is being confirmed") : decide(run);
        }
        if (run.status().awaitsOverride()) {
            state.held = true;
            return poller.awaitingPerson(run.id() + " is " + run.status()
                            + ": a person must override the failed check or discard the run, at " + state.url)
                    .build();
        }
        state.held = false;
        String status = run.id() + " is " + run.status();
        if (poller.settings.streamLogs()) {
            // The status announces the phase under way, so it comes before that phase's lines.
            poller.report(ProgressEvent.Kind.STATUS, status);
            logs.forward(run, phase -> !phase.isFinal());
        }
        return poller.running(status);
    }

    /** Gets the run out of the workspace's way without applying it, and returns whether that is done. */
    public boolean abandon() {
        Run run = read();
        return run.status().isFinal()
                || run.planOnly()
                || (run.actions().isDiscardable() && discard(tfe, run, SUPERSEDED));
    }

    private Run read() {
        String id = requireNonNull(state.run);
        if (state.url != null) {
            return tfe.runs().read(id, RunInclude.PLAN, RunInclude.APPLY);
        }
        Run run = tfe.runs().read(id, RunInclude.PLAN, RunInclude.APPLY, RunInclude.WORKSPACE);
        state.url = poller.pageOf(run.workspace().value().orElseThrow(), id);
        return run;
    }

    // A confirmation takes effect some time after it is accepted, and until then the run still looks confirmable.
    private boolean isBeingConfirmed() {
        Instant sentAt = state.confirmationSentAt;
        return state.confirmed || (sentAt != null && !poller.hasPassed(CONFIRMATION_GRACE, sentAt));
    }

    private UnitResult decide(Run run) {
        Approval approval = poller.settings.approval();
        boolean automatic = approval.equals(Approval.automatic());
        Plan plan = automatic ? plans.counted(run) : plans.detailed(run, logs);
        Decision decision = automatic || RunPlans.isDisclosed(run, plan)
                ? approval.decide(plan)
                : Decision.hold("the server does not say what the plan would change");
        if (decision.isRejected()) {
            return discard(tfe, run, "Rejected: " + decision.reason())
                    ? poller.result(UnitStatus.REJECTED)
                            .message(decision.reason())
                            .plan(plan)
                            .build()
                    : poller.running(run.id() + " moved on before it could be discarded");
        }
        boolean forbidden = run.attributes().find("permissions.can-apply").equals(Optional.of(Value.of(false)));
        if (decision.isApproved() && !forbidden) {
            return confirm(run);
        }
        state.held = true;
        String why = decision.isApproved() ? "this token may not apply runs" : decision.reason();
        return poller.awaitingPerson(run.id() + " waits for confirmation at " + state.url + " (" + why + ")")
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

    private UnitResult conclude(Run run) {
        RunStatus status = run.status();
        if (status.equals(RunStatus.DISCARDED)) {
            return poller.result(UnitStatus.REJECTED)
                    .message(run.id() + " was discarded")
                    .build();
        }
        if (status.equals(RunStatus.CANCELED) || status.equals(RunStatus.FORCE_CANCELED)) {
            throw poller.failure(RunException.Reason.CANCELED, run.id() + " was cancelled.");
        }
        if (!status.isSuccess()) {
            throw logs.failureOf(run);
        }
        boolean applied = status.equals(RunStatus.APPLIED);
        if (!applied && run.hasChanges()) {
            return poller.result(UnitStatus.PLANNED)
                    .plan(plans.detailed(run, logs))
                    .build();
        }
        Optional<Outputs> outputs =
                StateOutputs.ifProcessed(tfe, run.workspace().id().orElseThrow());
        if (outputs.isEmpty()) {
            return poller.running(run.id() + " has ended, and the server is reading its state");
        }
        poller.report(ProgressEvent.Kind.STATUS, run.id() + " is " + status);
        return poller.result(applied ? UnitStatus.APPLIED : UnitStatus.UNCHANGED)
                .plan(plans.counted(run))
                .outputs(outputs.get())
                .build();
    }
}
