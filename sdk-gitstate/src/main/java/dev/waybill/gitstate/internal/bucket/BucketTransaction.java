package dev.waybill.gitstate.internal.bucket;

import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Revisions;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A draft on top of a batch's edits, to which it adds its own at most once. Nothing in a bucket has a revision. */
final class BucketTransaction implements Transaction {
    static final Revisions NO_HISTORY = new Revisions() {
        @Override
        public Optional<String> lastChange(String mark, List<String> paths) {
            return Optional.empty();
        }

        @Override
        public Optional<Boolean> contains(String revision, String other) {
            return Optional.empty();
        }

        @Override
        public Map<ContentId, byte[]> contents(Set<ContentId> wanted) {
            return Map.of();
        }
    };

    private final Overlay batch;
    private final BucketDraft draft;
    private boolean committed;
    private long weight;

    BucketTransaction(Overlay batch) {
        this.batch = batch;
        this.draft = new BucketDraft(batch);
    }

    /** How many bytes it has added to the journal. */
    long weight() {
        return weight;
    }

    @Override
    public FileTree draft() {
        return draft;
    }

    @Override
    public FileTree.Stored stored() {
        return new FileTree.Stored() {
            /** Anyone may have written since the last look, and nothing tells. */
            @Override
            public long generation() {
                return System.nanoTime();
            }

            @Override
            public FileTree draft() {
                return new BucketDraft(batch);
            }
        };
    }

    @Override
    public Optional<String> tip() {
        return Optional.empty();
    }

    @Override
    public Proposal propose(@Nullable Author author, String message) {
        return new Proposal(NO_MARK, () -> {
            List<Edit> edits = draft.edits();
            committed = !edits.isEmpty();
            weight = edits.stream()
                    .flatMap(edit -> Stream.of(edit.before(), edit.after()))
                    .mapToLong(blob -> blob == null ? 0 : blob.bytes().length)
                    .sum();
            batch.apply(edits);
            return Optional.empty();
        });
    }

    @Override
    public boolean hasCommitted() {
        return committed;
    }
}
