package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.pack.TransferView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** A line of commits on top of the mirror's tip, waiting to share one push. The tip stays put meanwhile. */
final class Batch implements TransferView.Contents {
    private static final long FULL_BYTES = 24L << 20;
    private static final byte[] NOTHING = {};

    private final Mirror mirror;
    private final Map<ObjectId, GitObject> objects = new HashMap<>();
    private final Set<ObjectId> replaced = new HashSet<>();
    private final List<GitObject> commits = new ArrayList<>();
    private long weight;

    Batch(Mirror mirror) {
        this.mirror = mirror;
    }

    Mirror mirror() {
        return mirror;
    }

    @Nullable
    ObjectId baseId() {
        return mirror.tipId();
    }

    @Nullable
    ObjectId headId() {
        GitObject head = head();
        return head == null ? null : head.id();
    }

    List<GitObject> commits() {
        return commits;
    }

    Collection<GitObject> objects() {
        return objects.values();
    }

    boolean isFull() {
        return weight > FULL_BYTES;
    }

    /** The files as they are after the commits so far. */
    GitDraft draft() {
        GitObject head = head();
        return new GitDraft(
                id -> ownOr(mirror::get, id), id -> ownOr(mirror::file, id), head == null ? null : head.tree());
    }

    /** Adds a commit of a draft that {@link #draft()} gave since the last one. */
    ObjectId commit(GitDraft draft, CommitHeader header) {
        GitObject commit = header.with(draft.write(this::add));
        add(commit);
        commits.add(commit);
        replaced.addAll(draft.replaced());
        return commit.id();
    }

    /**
     * An object as the pack writer should see it. To learn what the server has, it walks the base's whole tree. Trees
     * that no commit here edited are shown empty, so that it visits the edited paths alone. None of them is sent,
     * because each is an entry of an edited tree of the base. A file of the base serves only to make deltas against, so
     * a large one is not shown.
     */
    @Override
    public @Nullable GitObject find(ObjectId id, int type) {
        if (objects.containsKey(id)) {
            return objects.get(id);
        }
        if (replaced.contains(id) || id.equals(baseId()) || type == Constants.OBJ_BLOB) {
            return mirror.findSmall(id);
        }
        return type == Constants.OBJ_TREE ? new GitObject(type, NOTHING, id) : null;
    }

    @Override
    public @Nullable ObjectId boundary() {
        return baseId();
    }

    private @Nullable GitObject head() {
        return commits.isEmpty() ? mirror.tip() : commits.get(commits.size() - 1);
    }

    private GitObject ownOr(Function<ObjectId, GitObject> stored, ObjectId id) {
        GitObject own = objects.get(id);
        return own != null ? own : stored.apply(id);
    }

    private void add(GitObject object) {
        if (objects.putIfAbsent(object.id(), object) == null) {
            weight += object.weight();
        }
    }
}
