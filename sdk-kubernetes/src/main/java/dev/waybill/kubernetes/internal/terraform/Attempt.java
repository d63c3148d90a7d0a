package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.WaybillException;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/**
 * An object's last run, or the last step of one that goes on elsewhere. Most passes run nothing, and report this again.
 *
 * @param inputs a digest of what the run rested on; any other starts a new one
 * @param outputs what to publish; empty to leave the last ones alone
 * @param routine whether it ran only because the interval had passed since a success
 * @param failures how many runs in a row have failed with these inputs
 * @param before while it is running, the run that last ended with these inputs
 */
record Attempt(
        String inputs,
        UnitResult result,
        Outputs outputs,
        boolean routine,
        int failures,
        Instant ended,
        Optional<Attempt> before) {

    /** Takes one step after {@code previous}. Work that goes on is carried on even if the inputs have changed. */
    static Attempt step(
            Unit unit, UnitRequest request, String inputs, Optional<Attempt> previous, InstantSource clock) {
        Optional<Attempt> last = previous.filter(attempt -> attempt.inputs.equals(inputs));
        boolean routine = last.map(attempt -> attempt.isRunning() ? attempt.routine : attempt.result.succeeded())
                .orElse(false);
        int failures = last.map(Attempt::failures).orElse(0);
        try {
            UnitResult result = unit.step(previous.filter(Attempt::isRunning)
                    .map(running -> request.resuming(running.result))
                    .orElse(request));
            Outputs outputs = result.succeeded()
                    ? result.outputs()
                    : result.status().equals(UnitStatus.PLANNED) ? unit.outputs() : Outputs.empty();
            boolean running = result.status().equals(UnitStatus.RUNNING);
            Optional<Attempt> before = last.filter(attempt -> running)
                    .flatMap(attempt -> attempt.isRunning() ? attempt.before : Optional.of(attempt));
            return new Attempt(inputs, result, outputs, routine, running ? failures : 0, clock.instant(), before);
        } catch (WaybillException e) {
            return new Attempt(
                    inputs,
                    UnitResult.failed(e),
                    Outputs.empty(),
                    routine,
                    failures + 1,
                    clock.instant(),
                    Optional.empty());
        }
    }

    boolean isRunning() {
        return result.status().equals(UnitStatus.RUNNING);
    }

    /** When the next step, the retry or the interval is due; empty if only a change starts another run. */
    Optional<Instant> next(ReconcilePolicy policy) {
        Optional<Duration> pause =
                isRunning() ? result.retryAfter() : failures > 0 ? policy.retryDelay(failures) : policy.interval();
        return pause.map(ended::plus);
    }

    boolean isStalled(ReconcilePolicy policy) {
        return failures > 0 && next(policy).isEmpty();
    }
}
