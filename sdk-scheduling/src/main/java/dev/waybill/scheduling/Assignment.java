package dev.waybill.scheduling;

import dev.waybill.core.internal.SlashPaths;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One workload group on one destination, by names alone, because either may have gone since. Immutable. */
public final class Assignment {
    private final String directory;
    private final String destination;

    Assignment(String directory, String destination) {
        this.directory = directory;
        this.destination = destination;
    }

    /** The group with this directory ({@code .} for the root group) is on the destination with this name. */
    public static Assignment of(String directory, String destination) {
        return new Assignment(SlashPaths.clean(directory), Objects.requireNonNull(destination));
    }

    /** As {@link WorkloadGroup#directory()}. */
    public String directory() {
        return directory;
    }

    /** As {@link Destination#name()}. */
    public String destination() {
        return destination;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Assignment that
                && directory.equals(that.directory)
                && destination.equals(that.destination);
    }

    @Override
    public int hashCode() {
        return 31 * directory.hashCode() + destination.hashCode();
    }

    @Override
    public String toString() {
        return directory + " on " + destination;
    }
}
