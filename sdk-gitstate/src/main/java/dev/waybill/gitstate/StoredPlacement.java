package dev.waybill.gitstate;

import dev.waybill.gitstate.internal.Accessor.PlacedGroup;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One workload group of one work, in one destination of a state store. Immutable. */
public final class StoredPlacement {
    private final StateStore store;
    private final PlacedGroup placed;
    private final @Nullable String commit;

    StoredPlacement(StateStore store, PlacedGroup placed, @Nullable String commit) {
        this.store = store;
        this.placed = placed;
        this.commit = commit;
    }

    /**
     * The Git store that holds it.
     *
     * @throws dev.waybill.core.WaybillException if a bucket does; {@link #stateStore()} gives either
     */
    public GitStateStore store() {
        return store.asGit();
    }

    /**
     * The store that holds it, of whatever kind.
     *
     * @since 0.2
     */
    public StateStore stateStore() {
        return store;
    }

    /** The work that it is part of. */
    public WorkId work() {
        return placed.work();
    }

    /** The name that Kratix would give its WorkPlacement, as state files and commit messages show it. */
    public String name() {
        return placed.name();
    }

    /** The group's directory in the pipeline's output, or {@code .} for the root group. */
    public String group() {
        return placed.assignment().directory();
    }

    /** The destination's name. That destination may no longer exist. */
    public String destination() {
        return placed.assignment().destination();
    }

    /** Where its files are, from the repository's root, which is {@code .}. */
    public String directory() {
        return placed.directory();
    }

    /** The files that hold its content, from the repository's root. State files are left out. */
    public List<String> files() {
        return placed.files();
    }

    /**
     * The full id of the commit that last changed or removed it, however long ago and whoever made it, so
     * a person's revert or squash counts. Empty in a bucket, in a preview for a placement that would change, and while
     * its pull request is not merged.
     */
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredPlacement that
                && store.equals(that.store)
                && work().equals(that.work())
                && placed.assignment().equals(that.placed.assignment())
                && directory().equals(that.directory())
                && files().equals(that.files())
                && Objects.equals(commit, that.commit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(work(), placed.assignment(), commit);
    }

    @Override
    public String toString() {
        return name() + " in " + directory() + (commit == null ? "" : " at " + commit);
    }
}
