package dev.waybill.core.internal;

import dev.waybill.core.Sleeper;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Function;

/** The end of a wait, by an injected clock. */
public record Deadline(InstantSource clock, Instant start, Duration timeout) {
    /** Starts now. */
    public static Deadline after(Duration timeout, InstantSource clock) {
        return new Deadline(clock, clock.instant(), timeout);
    }

    /** Zero once it has passed. */
    public Duration remaining() {
        Duration left = timeout.minus(Duration.between(start, clock.instant()));
        return left.isNegative() ? Duration.ZERO : left;
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }

    /**
     * Sleeps for the pause, or until the deadline if that is sooner.
     *
     * @param interrupted makes what is thrown if the thread is interrupted, whose flag then stays set
     * @return false, without sleeping, if the deadline had passed
     */
    public boolean pause(
            Sleeper sleeper, Duration pause, Function<InterruptedException, ? extends RuntimeException> interrupted) {
        Duration left = remaining();
        if (left.isZero()) {
            return false;
        }
        try {
            sleeper.sleep(pause.compareTo(left) < 0 ? pause : left);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw interrupted.apply(e);
        }
    }
}
