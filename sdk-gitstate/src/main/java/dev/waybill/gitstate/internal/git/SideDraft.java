package dev.waybill.gitstate.internal.git;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Topic;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** One job's edits to the base branch's tip, meant for a side branch. They have no commit until they are pushed. */
public final class SideDraft implements Transaction {
    private final Batch batch;
    private final GitDraft draft;
    private @Nullable Topic topic;
    private @Nullable Supplier<String> reason;
    private @Nullable Author author;
    private String message = "";

    SideDraft(Mirror mirror) {
        batch = new Batch(mirror);
        draft = batch.draft();
    }

    @Override
    public GitDraft draft() {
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
        this.author = author;
        this.message = message;
        return new Proposal(NO_MARK, Optional::empty);
    }

    @Override
    public boolean hasCommitted() {
        return false;
    }

    @Override
    public void about(Topic topic) {
        if (topic.recordVersion() < 2) {
            throw new WaybillException("The store's record is of version 1, in which unrelated pull requests conflict."
                    + " Upgrade every writer, call GitStateStore.migrate(), and merge its pull request.");
        }
        if (batch.baseId() == null) {
            throw API.gitException(
                    GitException.Reason.REVISION_NOT_FOUND,
                    "The store's branch has no commit, so no pull request can be opened against it. Push a first one.",
                    null);
        }
        this.topic = topic;
    }

    @Override
    public void explain(Supplier<String> reason) {
        this.reason = reason;
    }

    public Topic topic() {
        return Objects.requireNonNull(topic);
    }

    public Optional<String> reason() {
        return Optional.ofNullable(reason).map(Supplier::get);
    }

    public boolean changesNothing() {
        return draft.changes().isEmpty();
    }

    Batch batch() {
        return batch;
    }

    /** Adds the one commit to the batch. */
    SideCommit commit(Author committer, Instant time) {
        ObjectId parent = Objects.requireNonNull(batch.baseId());
        GitDraft base = batch.mirror().draft();
        Map<String, SideCommit.Edit> edits = new TreeMap<>();
        draft.changes().keySet().forEach(path -> edits.put(path, SideCommit.edit(base, draft, path)));
        String sealed = SideCommit.sealed(message + (message.contains("\n\n") ? "" : "\n"), parent, edits);
        CommitHeader header = new CommitHeader(parent, author == null ? committer : author, committer, time, sealed);
        return new SideCommit(batch.commit(draft, header), parent, edits, DirectoryMoves.of(base, draft, edits));
    }
}
