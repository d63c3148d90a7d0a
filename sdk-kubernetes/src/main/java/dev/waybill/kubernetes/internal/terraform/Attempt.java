package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.UnitResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * An object's last run. Most passes run nothing, and report this again.
 *
 * @param inputs a digest of what the run rested on; any other starts a new one
 * @param outputs what to publish; empty to leave the last ones alone
 * @param routine whether it ran only because the interval had passed since a success
 * @param failures how many runs in a row have failed with these inputs
 */
record Attempt(String inputs, UnitResult result, Outputs outputs, boolean routine, int failures, Instant ended) {

    /** When the interval or the retry delay runs out; empty if only a change starts another run. */
    Optional<Instant> next(ReconcilePolicy policy) {
        Optional<Duration> pause = failures > 0 ? policy.retryDelay(failures) : policy.interval();
        return pause.map(ended::plus);
    }

    boolean isStalled(ReconcilePolicy policy) {
        return failures > 0 && next(policy).isEmpty();
    }
}
