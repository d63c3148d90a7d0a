package dev.waybill.gitstate;

import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.internal.git.UnifiedDiff;
import dev.waybill.scheduling.Schedule;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a delivery or a withdrawal did, or in a preview would do. Immutable. */
public final class Delivery {
    private final WorkId work;
    private final @Nullable Schedule schedule;
    private final List<StoredPlacement> placements;
    private final List<StoredPlacement> removed;
    private final List<FileChange> changes;
    private final List<String> commits;
    private final String basis;
    private final Optional<PullRequest> pullRequest;

    Delivery(
            WorkId work,
            @Nullable Schedule schedule,
            List<StoredPlacement> placements,
            List<StoredPlacement> removed,
            List<FileChange> changes,
            List<String> commits,
            String basis,
            Optional<PullRequest> pullRequest) {
        this.work = work;
        this.schedule = schedule;
        this.placements = placements;
        this.removed = removed;
        this.changes = changes;
        this.commits = commits;
        this.basis = basis;
        this.pullRequest = pullRequest;
    }

    /** The work that was delivered or withdrawn. */
    public WorkId work() {
        return work;
    }

    /** The decision that was carried out. Empty for a withdrawal and for a store's own calls, which make none. */
    public Optional<Schedule> schedule() {
        return Optional.ofNullable(schedule);
    }

    /** Every placement that the work has afterwards, changed now or not, each with a commit to follow. */
    public List<StoredPlacement> placements() {
        return placements;
    }

    /**
     * The placements that ended, as they were, each with the commit that removed it. A repeated withdrawal lists
     * them again.
     */
    public List<StoredPlacement> removed() {
        return removed;
    }

    /** The files that changed, sorted by path within each store. State files are included; the record is not. */
    public List<FileChange> changes() {
        return changes;
    }

    /** The full ids of the commits made now: one for each store that changed, and none in a preview or a bucket. */
    public List<String> commits() {
        return commits;
    }

    /**
     * Text that stands for what the stores held of this work beforehand, for {@link DeliveryOptions.Builder#expecting}.
     * It can be saved. Empty for a store's own calls.
     *
     * @since 0.2
     */
    public String basis() {
        return basis;
    }

    /**
     * The pull request that carries the change. While it waits, or once it is closed, the rest of this result says what
     * it proposes, and nothing has a commit. Empty in a preview, for a store that pushes, and if none was needed.
     *
     * @since 0.2
     */
    public Optional<PullRequest> pullRequest() {
        return pullRequest;
    }

    /**
     * A preview's changes as a unified diff, which {@code git apply} takes. Binary files are only named. Files that would
     * take it past a million characters are left out, and a last line counts them.
     *
     * @throws WaybillException if files changed and this is not a preview, as only a preview keeps their content
     * @since 0.2
     */
    public String diff() {
        return UnifiedDiff.of(changes);
    }

    @Override
    public String toString() {
        return work + ": " + placements.size() + " placed, " + removed.size() + " removed, " + changes.size()
                + " files changed" + pullRequest.map(pull -> " by " + pull).orElse("");
    }
}
