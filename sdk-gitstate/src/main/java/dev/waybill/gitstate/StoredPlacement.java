package dev.waybill.gitstate;

import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One workload group of one work, in one destination of a state store. Immutable. */
public final class StoredPlacement {
    private final GitStateStore store;
    private final WorkId work;
    private final String name;
    private final Assignment assignment;
    private final String directory;
    private final List<String> files;
    private final @Nullable String commit;

    StoredPlacement(GitStateStore store, WorkName work, Placement placement, Layout layout) {
        String path = layout.directory(placement);
        this.store = store;
        this.work = work.id();
        this.name = work.of(placement);
        this.assignment = placement.assignment();
        this.directory = path.isEmpty() ? "." : path;
        this.files = layout.paths(placement);
        this.commit = null;
    }

    private StoredPlacement(StoredPlacement other, @Nullable String commit) {
        this.store = other.store;
        this.work = other.work;
        this.name = other.name;
        this.assignment = other.assignment;
        this.directory = other.directory;
        this.files = other.files;
        this.commit = commit;
    }

    /** Describes a placement now, and finds its commit when there is a history to ask. */
    static Function<History, StoredPlacement> describe(
            GitStateStore store, Transaction transaction, WorkName work, Placement placement) {
        StoredPlacement described =
                new StoredPlacement(store, work, placement, Layout.of(transaction, work, placement.location()));
        String mark = placement.mark();
        return history -> mark.isEmpty()
                ? described
                : new StoredPlacement(described, history.commitMarked(mark).name());
    }

    StoredPlacement withCommit(Optional<String> newCommit) {
        return new StoredPlacement(this, newCommit.orElse(null));
    }

    /** The store that holds it. */
    public GitStateStore store() {
        return store;
    }

    /** The work that it is part of. */
    public WorkId work() {
        return work;
    }

    /** The name that Kratix would give its WorkPlacement, as state files and commit messages show it. */
    public String name() {
        return name;
    }

    /** The group's directory in the pipeline's output, or {@code .} for the root group. */
    public String group() {
        return assignment.directory();
    }

    /** The destination's name. That destination may no longer exist. */
    public String destination() {
        return assignment.destination();
    }

    /** Where its files are, from the repository's root, which is {@code .}. */
    public String directory() {
        return directory;
    }

    /** The files that hold its content, from the repository's root. State files are left out. */
    public List<String> files() {
        return files;
    }

    /**
     * The full id of the commit that last changed or removed it, however long ago. If a rewrite of the branch has
     * dropped that commit, this is the tip. Empty only in a preview, for a placement that would change.
     */
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredPlacement that
                && store.equals(that.store)
                && work.equals(that.work)
                && assignment.equals(that.assignment)
                && directory.equals(that.directory)
                && files.equals(that.files)
                && Objects.equals(commit, that.commit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(work, assignment, commit);
    }

    @Override
    public String toString() {
        return name + " in " + directory + (commit == null ? "" : " at " + commit);
    }
}
