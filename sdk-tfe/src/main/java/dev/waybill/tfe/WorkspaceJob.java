package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.UnitResult;
import java.time.Duration;
import java.util.Optional;

/** One request to a {@link WorkspaceUnit}: launch a run, watch it, and replace it if it fails or goes out of date. */
final class WorkspaceJob {
    private final RunOrder order;
    private final Pursuit pursuit;
    private final Checkpoint checkpoint;
    private final RunLaunch launch;
    private final RunWatch watch;

    WorkspaceJob(TfeClient tfe, FollowSettings settings, RunPlans plans, RunOrder order) {
        this.order = order;
        checkpoint = resume(order);
        pursuit = new Pursuit(tfe, settings, checkpoint);
        launch = new RunLaunch(pursuit, order);
        watch = new RunWatch(pursuit, plans);
    }

    /** The saved checkpoint if it is for this order. A run for another order must never get this one's approval. */
    private static Checkpoint resume(RunOrder order) {
        Checkpoint saved = order.request().checkpoint().map(Checkpoint::parse).orElse(null);
        if (saved != null && saved.workspace == null) {
            throw new InvalidInputException(
                    "The checkpoint did not come from a WorkspaceUnit; give it to a RunFollower.");
        }
        if (saved != null
                && saved.commit == null
                && order.recipe().workspaceId().equals(saved.workspace)) {
            if (saved.key == null || order.digest(saved.key).equals(saved.request)) {
                return saved;
            }
            if (saved.run != null && !order.request().isPlanOnly()) {
                saved.superseded = true;
                return saved;
            }
        }
        Checkpoint fresh = new Checkpoint();
        fresh.workspace = order.recipe().workspaceId();
        return fresh;
    }

    Pursuit pursuit() {
        return pursuit;
    }

    boolean hasRun() {
        return checkpoint.run != null && !checkpoint.superseded;
    }

    UnitResult start() {
        return untilLaunched().orElseGet(() -> pursuit.running(checkpoint.run + " is queued"));
    }

    UnitResult advance() {
        return untilLaunched().orElseGet(this::watchOrRetry);
    }

    private Optional<UnitResult> untilLaunched() {
        if (checkpoint.held && !checkpoint.superseded) {
            checkpoint.superseded = launch.isOutOfDate();
        }
        if (checkpoint.superseded) {
            if (!watch.abandon()) {
                return Optional.of(
                        pursuit.running(checkpoint.run + " is out of date, and must end before the next run"));
            }
            startOver(0);
        }
        return checkpoint.run == null ? launch.advance() : Optional.empty();
    }

    private UnitResult watchOrRetry() {
        try {
            return watch.advance();
        } catch (RunException failure) {
            int retry = checkpoint.attempt + 1;
            if (!failure.reason().equals(RunException.Reason.FAILED)
                    || retry > order.recipe().retries()) {
                throw failure;
            }
            Duration backoff = order.recipe().backoffBefore(retry);
            startOver(retry);
            checkpoint.notBefore = pursuit.now().plus(backoff);
            return pursuit.running(
                    "Retry " + retry + " of " + order.recipe().retries() + " in " + GoDuration.format(backoff) + ": "
                            + failure.getMessage(),
                    backoff);
        }
    }

    private void startOver(int attempt) {
        checkpoint.forgetRun();
        checkpoint.key = null;
        checkpoint.attempt = attempt;
    }
}
