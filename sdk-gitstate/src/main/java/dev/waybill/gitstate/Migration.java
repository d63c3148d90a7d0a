package dev.waybill.gitstate;

import java.util.Optional;

/**
 * What {@link GitStateStore#migrate} did. Immutable.
 *
 * @since 0.2
 */
public final class Migration {
    private final Optional<String> commit;
    private final Optional<PullRequest> pullRequest;

    Migration(Optional<String> commit, Optional<PullRequest> pullRequest) {
        this.pullRequest = pullRequest;
        this.commit = commit;
    }

    /** The full id of the commit pushed now; empty if the record needed no change, or a pull request carries it. */
    public Optional<String> commit() {
        return commit;
    }

    /**
     * The pull request that carries the migration, in a store that opens them. It is done once that is merged.
     *
     * @since 0.2
     */
    public Optional<PullRequest> pullRequest() {
        return pullRequest;
    }

    @Override
    public String toString() {
        return commit.map(id -> "migrated at " + id)
                .or(() -> pullRequest.map(PullRequest::toString))
                .orElse("nothing to migrate");
    }
}
