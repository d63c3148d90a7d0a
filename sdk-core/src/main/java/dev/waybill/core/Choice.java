package dev.waybill.core;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of a set of named values that may grow, such as a run's status. Unlike an {@code enum}, a value that this release
 * does not know survives, so compare with {@link #equals} and expect others than the constants. Immutable. Only Waybill
 * extends this.
 */
public abstract class Choice {
    private final String value;

    /** Takes the value as the system that defines it spells it. */
    protected Choice(String value) {
        this.value = Objects.requireNonNull(value, "value");
    }

    /** The value as the system that defines it spells it. */
    public final String value() {
        return value;
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // Equal words from different sets are different choices.
    public final boolean equals(@Nullable Object other) {
        return other != null && other.getClass() == getClass() && value.equals(((Choice) other).value);
    }

    @Override
    public final int hashCode() {
        return value.hashCode();
    }

    @Override
    public final String toString() {
        return value;
    }
}
