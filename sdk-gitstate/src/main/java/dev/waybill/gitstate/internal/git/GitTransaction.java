package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.time.Clock;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** A draft on top of a batch, to which it adds at most one commit. */
final class GitTransaction implements Transaction {
    private final Batch batch;
    private final Author committer;
    private final Clock clock;
    private final GitDraft draft;
    private boolean committed;

    GitTransaction(Batch batch, Author committer, Clock clock) {
        this.batch = batch;
        this.committer = committer;
        this.clock = clock;
        this.draft = batch.draft();
    }

    @Override
    public FileTree draft() {
        return draft;
    }

    @Override
    public FileTree.Stored stored() {
        return batch.mirror();
    }

    @Override
    public Optional<String> tip() {
        return Optional.ofNullable(batch.baseId()).map(ObjectId::name);
    }

    @Override
    public Proposal propose(@Nullable Author author, String message) {
        CommitHeader header = new CommitHeader(
                batch.headId(), author == null ? committer : author, committer, clock.instant(), message);
        return new Proposal(header.mark(), () -> {
            committed = !draft.changes().isEmpty();
            return committed ? Optional.of(batch.commit(draft, header).name()) : Optional.empty();
        });
    }

    @Override
    public boolean hasCommitted() {
        return committed;
    }
}
