package dev.waybill.tfe.internal.checkpoint;

import org.jspecify.annotations.Nullable;

/** How far the search for a commit's run has got. */
public final class SearchState {

    /** Whether the workspace is known to have had a run. */
    public boolean surveyed;

    public @Nullable String commit;

    /** The workspace's current run when it was last searched from. */
    public @Nullable String seenRun;

    void exchange(StoredFields fields) {
        surveyed = fields.flag("surveyed", surveyed);
        commit = fields.text("commit", commit);
        seenRun = fields.text("seenRun", seenRun);
    }
}
