package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import java.time.Duration;
import java.time.Instant;

/** Checks durations. A check of one that a caller gives returns it, and it can then be added to any real instant. */
public final class Durations {
    private static final Duration LONGEST = Duration.ofDays(36_525);

    private Durations() {}

    /** {@code what} starts the refusal, as in "The timeout". */
    public static Duration positive(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new InvalidInputException(what + " must be positive, but is " + duration + ".");
        }
        return notNegative(what, duration);
    }

    /** Like {@link #positive}, but zero passes. */
    public static Duration notNegative(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new InvalidInputException(what + " must not be negative, but is " + duration + ".");
        }
        if (duration.compareTo(LONGEST) > 0) {
            throw new InvalidInputException(what + " must be at most a hundred years, but is " + duration + ".");
        }
        return duration;
    }

    /** Whether two times are at most this far apart, whichever is first: they may come from clocks that disagree. */
    public static boolean areWithin(Duration window, Instant one, Instant other) {
        return Duration.between(one, other).abs().compareTo(window) <= 0;
    }
}
