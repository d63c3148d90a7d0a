package dev.waybill.gitstate.internal.store;

import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One job's view of a store: a draft of its files, from which at most one revision is made. */
public interface Transaction {
    /** The mark of a revision that may be rewritten before it lands, or that will have no id. */
    String NO_MARK = Placement.NO_MARK;
    /**
     * A revision of which all is settled but its files.
     *
     * @param mark stands in the record for the revision's id, which it cannot hold; see {@link Revisions#lastChange}
     * @param staging stages the draft, unless its edits come to nothing, and gives the revision that it will be
     */
    record Proposal(String mark, Supplier<Optional<String>> staging) {
        public Optional<String> commit() {
            return staging.get();
        }
    }

    FileTree draft();

    FileTree.Stored stored();

    /** The latest revision, without those staged before this job. Empty if there is none. */
    Optional<String> tip();

    /** A null author is the store's own. */
    Proposal propose(@Nullable Author author, String message);

    boolean hasCommitted();

    /** Told by every job that means to bring the store to some state, even if it is in that state already. */
    default void about(Topic topic) {}

    /** Why the files go where they do. */
    default void explain(Supplier<String> reason) {}
}
