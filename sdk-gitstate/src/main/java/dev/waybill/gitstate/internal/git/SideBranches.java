package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Revisions;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;

/** A base branch that is only read, and the branches beside it that hold proposed changes. For the store's thread alone. */
public final class SideBranches implements AutoCloseable {
    private final RemoteBranch base;
    private final Mirror mirror;
    private final History history;
    private final Author committer;
    private final Clock clock;

    public SideBranches(RemoteBranch base, Author committer, Clock clock) {
        this.base = base;
        this.mirror = new Mirror(base);
        this.history = new History(base, mirror, committer, true);
        this.committer = committer;
        this.clock = clock;
    }

    /** Fetches the base branch, and returns whether it has moved. No earlier draft may be used afterwards. */
    public boolean refresh() {
        ObjectId before = mirror.tipId();
        mirror.refresh();
        return !Objects.equals(before, mirror.tipId());
    }

    /** Throws a lost race if the base branch has changed a file that the commit changes otherwise. */
    public void requireNoConflict(SideCommit commit) {
        if (commit.conflictsWith(mirror.draft())) {
            throw base.moved();
        }
    }

    public SideDraft begin() {
        return new SideDraft(mirror);
    }

    public Revisions history() {
        return history;
    }

    /** The names of the repository's branches that start so. */
    public List<String> startingWith(String start) {
        return base.siblings(start);
    }

    /** Empty if there is no such branch. */
    public Optional<SideCommit> read(String branch) {
        try (FetchedPack pack = new FetchedPack()) {
            return Optional.ofNullable(base.sibling(branch).fetch(pack, mirror.tip(), 2, RemoteBranch.Detail.TREES))
                    .map(tip -> SideCommit.read(tip, id -> pack.has(id) ? pack.get(id) : mirror.get(id)));
        }
    }

    /** Makes the draft the branch's one commit, unless the branch has moved from {@code old}. */
    public SideCommit push(String branch, Optional<SideCommit> old, SideDraft draft) {
        SideCommit made = draft.commit(committer, clock.instant());
        base.replace(base.sibling(branch), old.map(SideCommit::objectId).orElse(null), draft.batch());
        return made;
    }

    @Override
    public void close() {
        mirror.close();
    }

    @Override
    public String toString() {
        return base.toString();
    }
}
