package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.git.GitTree.Entry;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A local copy of the branch's tip, without history. One pack on disk holds the tree as it was first fetched, and
 * memory holds what has been pushed or fetched since and is still in use. So neither packs nor open files accumulate.
 * The copy is only a cache: when it outgrows its share of memory it is dropped and fetched again.
 *
 * <p>Used by the store's thread alone.
 */
class Mirror implements FileTree.Stored, AutoCloseable {
    private static final long MEMORY_LIMIT = 48L << 20;
    private static final long GARBAGE_ALLOWANCE = 8L << 20;

    private final RemoteBranch remote;
    private @Nullable FetchedPack snapshot;
    private Map<ObjectId, GitObject> recent = new HashMap<>();
    private long weight;
    private long weightInUse;
    private @Nullable GitObject tip;
    private long fetches;

    Mirror(RemoteBranch remote) {
        this.remote = remote;
    }

    /** Null for a branch with no commit. */
    @Nullable
    GitObject tip() {
        return tip;
    }

    @Nullable
    ObjectId tipId() {
        return tip == null ? null : tip.id();
    }

    @Override
    public long generation() {
        return fetches;
    }

    @Override
    public GitDraft draft() {
        return new GitDraft(this::get, tip == null ? null : tip.tree());
    }

    boolean has(ObjectId id) {
        return recent.containsKey(id) || snapshot().has(id);
    }

    GitObject get(ObjectId id) {
        GitObject object = recent.get(id);
        return object != null ? object : snapshot().get(id);
    }

    FetchedPack snapshot() {
        return Objects.requireNonNull(snapshot);
    }

    /** Makes the copy usable, though perhaps out of date. */
    void load() {
        if (snapshot == null || weightInUse > MEMORY_LIMIT) {
            reload();
        }
    }

    /** Brings the copy up to the remote's tip. */
    void refresh() {
        if (snapshot == null || tip == null || weightInUse > MEMORY_LIMIT) {
            reload();
            return;
        }
        GitObject known = tip;
        if (!remote.fetchIfMoved(snapshot(), known, this::absorb)) {
            reload();
        }
    }

    /** Notes that the server accepted a batch. */
    void advance(Batch batch) {
        batch.objects().forEach(this::keep);
        moveTo(batch.commits().get(batch.commits().size() - 1));
    }

    private void reload() {
        close();
        FetchedPack pack = new FetchedPack();
        try {
            ObjectId fetched = remote.fetch(pack, null, 1, RemoteBranch.Detail.FILES);
            tip = fetched == null ? null : pack.get(fetched);
        } catch (RuntimeException e) {
            pack.close();
            throw e;
        }
        snapshot = pack;
        fetches++;
    }

    /** False if the new tip is better fetched whole: it is large, or something that it needs did not come. */
    private boolean absorb(FetchedPack pack, ObjectId commit) {
        if (!pack.has(commit)) {
            return false;
        }
        GitObject fetched = pack.get(commit);
        if (!absorb(pack, fetched.tree(), weight + MEMORY_LIMIT / 2)) {
            return false;
        }
        keep(fetched);
        moveTo(fetched);
        fetches++;
        return true;
    }

    private boolean absorb(FetchedPack pack, ObjectId id, long limit) {
        if (has(id)) {
            return true;
        }
        if (!pack.has(id) || weight + pack.size(id) > limit) {
            return false;
        }
        GitObject object = pack.get(id);
        for (Entry entry : children(object)) {
            if (!entry.isSubmodule() && !absorb(pack, entry.id(), limit)) {
                return false;
            }
        }
        keep(object);
        return true;
    }

    private void keep(GitObject object) {
        if (recent.putIfAbsent(object.id(), object) == null) {
            weight += object.weight();
        }
    }

    private void moveTo(GitObject commit) {
        tip = commit;
        if (weight > weightInUse + GARBAGE_ALLOWANCE) {
            Map<ObjectId, GitObject> inUse = new HashMap<>(Map.of(commit.id(), commit));
            collect(commit.tree(), inUse);
            recent = inUse;
            weightInUse = inUse.values().stream().mapToLong(GitObject::weight).sum();
            weight = weightInUse;
        }
    }

    /** A tree that is not in memory is in the snapshot, with everything below it. */
    private void collect(ObjectId id, Map<ObjectId, GitObject> inUse) {
        GitObject object = recent.get(id);
        if (object != null && inUse.put(object.id(), object) == null) {
            children(object).forEach(entry -> collect(entry.id(), inUse));
        }
    }

    private static List<Entry> children(GitObject object) {
        return object.type() == Constants.OBJ_TREE ? new GitTree(object.bytes()).entries() : List.of();
    }

    /** Frees the copy. The next use fetches it again. */
    @Override
    public void close() {
        FetchedPack old = snapshot;
        snapshot = null;
        tip = null;
        recent = new HashMap<>();
        weight = 0;
        weightInUse = 0;
        if (old != null) {
            old.close();
        }
    }
}
