package dev.waybill.gitstate;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@link GitStateStore#repair} did. Immutable. */
public final class Repair {
    private final List<Drift> repaired;
    private final List<Drift> remaining;
    private final @Nullable String commit;
    private final Optional<PullRequest> pullRequest;

    Repair(List<Drift> repaired, List<Drift> remaining, Optional<String> commit, Optional<PullRequest> pullRequest) {
        this.pullRequest = pullRequest;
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

    /** The full id of the one commit pushed; empty if nothing was repaired, or a pull request carries it. */
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    /**
     * The pull request that carries the repair, in a store that opens them. Nothing is undone until that is merged.
     *
     * @since 0.2
     */
    public Optional<PullRequest> pullRequest() {
        return pullRequest;
    }

    @Override
    public String toString() {
        return repaired.size() + " repaired, " + remaining.size() + " remaining";
    }
}
