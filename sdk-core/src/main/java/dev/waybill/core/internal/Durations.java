package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import java.time.Duration;

/** Checks durations that callers give. Each check returns its argument, which can then be added to any real instant. */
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
}
