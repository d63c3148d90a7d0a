package dev.waybill.gitstate;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@link GitStateStore#repair} did. Immutable. */
public final class Repair {
    private final List<Drift> repaired;
    private final List<Drift> remaining;
    private final @Nullable String commit;

    Repair(List<Drift> repaired, List<Drift> remaining, Optional<String> commit) {
        this.repaired = List.copyOf(repaired);
        this.remaining = List.copyOf(remaining);
        this.commit = commit.orElse(null);
    }

    /** The drift that was undone, sorted by path. */
    public List<Drift> repaired() {
        return repaired;
    }

    /**
     * The drift that was left, sorted by path: the branch's history no longer holds the content, or the path has since
     * passed to another owner. Delivering the work again restores the content, or names that owner.
     */
    public List<Drift> remaining() {
        return remaining;
    }

    /** The full id of the one commit made; empty if nothing was repaired. */
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    @Override
    public String toString() {
        return repaired.size() + " repaired, " + remaining.size() + " remaining";
    }
}
