package dev.waybill.tfe.internal.launch;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.stepping.UnitCall;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.follow.FollowSettings;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunStepper;
import java.time.Duration;
import java.util.Optional;

/** One request to a workspace: launch a run, watch it, and replace it if it fails or goes out of date. */
public final class WorkspaceRun {
    private final RunRequest request;
    private final RunPoller poller;
    private final Checkpoint checkpoint;
    private final RunCreator creator;
    private final RunStepper stepper;

    /** A run is {@code followed} by {@link #run} and {@link #step}, and not by {@link #start}. */
    public WorkspaceRun(TfeClient tfe, RunPlans plans, RunTemplate template, UnitRequest asked, boolean followed) {
        request = new RunRequest(template, asked, followed);
        FollowSettings settings = new FollowSettings(
                asked.approval(),
                asked.listener(),
                asked.timeout(),
                template.pollInterval,
                template.cancelOnTimeout,
                template.streamLogs,
                request.inputs().masker());
        checkpoint = resume(request);
        poller = new RunPoller(tfe, settings, checkpoint);
        creator = new RunCreator(poller, request);
        stepper = new RunStepper(poller, plans);
    }

    /** The saved checkpoint if it is for this request. A run for another request must never get this one's approval. */
    private static Checkpoint resume(RunRequest request) {
        Checkpoint saved =
                request.unitRequest().checkpoint().map(Checkpoint::parse).orElse(null);
        if (saved != null && saved.workspace == null) {
            throw new InvalidInputException(
                    "The checkpoint did not come from a WorkspaceUnit; give it to a RunFollower.");
        }
        if (saved != null
                && saved.search.commit == null
                && request.template().workspaceId.equals(saved.workspace)) {
            if (saved.launch.key == null || request.digest(saved.launch.key).equals(saved.launch.request)) {
                return saved;
            }
            if (saved.watch.run != null && !request.unitRequest().isPlanOnly()) {
                saved.launch.superseded = true;
                return saved;
            }
        }
        Checkpoint fresh = new Checkpoint();
        fresh.workspace = request.template().workspaceId;
        return fresh;
    }

    /**
     * Makes one attempt to create the run, which the workspace's auto-apply setting then governs. It neither sleeps nor
     * times out. A result that is still running and names no run has a checkpoint for the next attempt.
     */
    public static UnitResult tryStart(TfeClient tfe, RunTemplate template, UnitRequest request) {
        RunTemplate inheriting = template.copy();
        inheriting.inheritAutoApply = true;
        WorkspaceRun run = new WorkspaceRun(tfe, new RunPlans(tfe), inheriting, request, false);
        run.checkpoint.launch.mayRepeat = true;
        UnitResult result = run.poller.attempt(run::launch);
        return run.isLaunching(result)
                ? UnitResult.builder(UnitStatus.RUNNING)
                        .message(result.message())
                        .retryAfter(template.pollInterval)
                        .checkpoint(run.checkpoint.paused().toText())
                        .build()
                : result;
    }

    /** Waits until the run exists. */
    public UnitResult start() {
        beginCall();
        return poller.await(this::launch, this::isLaunching);
    }

    /** The steps of a graph or the reconcile loop add up to {@link #run}. */
    public UnitResult step() {
        Optional<UnitCall> call = UnitCall.behind(request.unitRequest());
        if (call.isEmpty()) {
            // Even without a checkpoint: the first step's may never have been saved.
            checkpoint.launch.mayRepeat = true;
            return poller.step(this::advance);
        }
        boolean first = call.get().startTimeout();
        if (first) {
            beginCall();
        }
        return poller.awaitRound(this::advance, this::isAwaited, first);
    }

    public UnitResult run() {
        beginCall();
        return poller.await(this::advance, this::isAwaited);
    }

    private void beginCall() {
        checkpoint.launch.mayRepeat = request.unitRequest().checkpoint().isPresent();
    }

    private boolean isAwaited(UnitResult result) {
        return request.template().waitForPeople ? RunPoller.isUnfinished(result) : isRunning(result);
    }

    private static boolean isRunning(UnitResult result) {
        return result.status().equals(UnitStatus.RUNNING);
    }

    private boolean isLaunching(UnitResult result) {
        return isRunning(result) && (!creator.isDone() || checkpoint.launch.superseded);
    }

    private UnitResult launch() {
        return untilLaunched().orElseGet(() -> poller.running(checkpoint.watch.run + " is queued"));
    }

    private UnitResult advance() {
        return untilLaunched().orElseGet(this::watchOrRetry);
    }

    private Optional<UnitResult> untilLaunched() {
        if (checkpoint.watch.held && !checkpoint.launch.superseded) {
            checkpoint.launch.superseded = creator.isOutOfDate();
        }
        Optional<UnitResult> waiting = creator.isDone() ? Optional.empty() : creator.advance();
        if (waiting.isPresent() || !checkpoint.launch.superseded) {
            return waiting;
        }
        if (!stepper.abandon()) {
            return Optional.of(
                    poller.running(checkpoint.watch.run + " is out of date, and must end before the next run"));
        }
        creator.startOver(0);
        // A run that loses a race is superseded at once, and its successor waits for the next step.
        return creator.advance()
                .or(() -> Optional.of(checkpoint.watch.run + " lost a race, and will be replaced")
                        .filter(message -> checkpoint.launch.superseded)
                        .map(poller::running));
    }

    private UnitResult watchOrRetry() {
        try {
            return stepper.advance(creator::makeWay);
        } catch (RunException failure) {
            int retry = checkpoint.launch.attempt + 1;
            if (!failure.reason().equals(RunException.Reason.FAILED) || retry > request.template().retries) {
                throw failure;
            }
            Duration backoff = request.template().backoff.after(retry);
            creator.startOver(retry);
            checkpoint.launch.notBefore = poller.now().plus(backoff);
            return poller.running(
                    "Retry " + retry + " of " + request.template().retries + " in " + GoDuration.format(backoff) + ": "
                            + failure.getMessage(),
                    backoff);
        }
    }
}
