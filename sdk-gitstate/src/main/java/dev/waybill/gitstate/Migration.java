package dev.waybill.gitstate;

import java.util.Optional;

/**
 * What {@link GitStateStore#migrate} did. Immutable.
 *
 * @since 0.2
 */
public final class Migration {
    private final Optional<String> commit;

    Migration(Optional<String> commit) {
        this.commit = commit;
    }

    /** The full id of the commit made now; empty if the record needed no change. */
    public Optional<String> commit() {
        return commit;
    }

    @Override
    public String toString() {
        return commit.map(id -> "migrated at " + id).orElse("nothing to migrate");
    }
}
