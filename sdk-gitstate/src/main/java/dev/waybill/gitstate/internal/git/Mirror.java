package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.git.GitTree.Entry;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.GitObject;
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
 * The copy is only a cache: when it outgrows its share of memory or disk it is dropped and fetched again.
 *
 * <p>It has every tree, but may lack a large file, which is most often none of the store's. One that is read after all
 * is fetched then.
 *
 * <p>Used by the store's thread alone.
 */
class Mirror implements FileTree.Stored, AutoCloseable {
    private static final long MEMORY_LIMIT = 48L << 20;
    private static final long DISK_ALLOWANCE = 256L << 20;
    private static final long GARBAGE_ALLOWANCE = 8L << 20;

    private final RemoteBranch remote;
    private @Nullable FetchedPack snapshot;
    private Map<ObjectId, GitObject> recent = new HashMap<>();
    private long diskLimit;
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
        return new GitDraft(this::get, this::file, tip == null ? null : tip.tree());
    }

    boolean has(ObjectId id) {
        return recent.containsKey(id) || snapshot().has(id);
    }

    GitObject get(ObjectId id) {
        GitObject object = recent.get(id);
        return object != null ? object : snapshot().get(id);
    }

    /** A file of the tip. If it has to be fetched, a failure is a {@link GitException}. */
    GitObject file(ObjectId id) {
        if (!has(id) && !snapshot().search(id)) {
            remote.fetchFile(snapshot(), id);
            if (!snapshot().has(id)) {
                remote.fetch(snapshot(), null, 1, RemoteBranch.Detail.FILES);
            }
            if (!snapshot().search(id)) {
                throw remote.moved();
            }
        }
        return get(id);
    }

    /** Null for a large file too. */
    @Nullable
    GitObject findSmall(ObjectId id) {
        GitObject object = recent.get(id);
        return object != null ? object : snapshot().findSmall(id);
    }

    FetchedPack snapshot() {
        return Objects.requireNonNull(snapshot);
    }

    /** Makes the copy usable, though perhaps out of date. */
    void load() {
        if (snapshot == null || isOutgrown()) {
            reload();
        }
    }

    /** Brings the copy up to the remote's tip. */
    void refresh() {
        if (snapshot == null || tip == null || isOutgrown()) {
            reload();
            return;
        }
        GitObject known = tip;
        if (!remote.fetchIfMoved(known, this::absorb)) {
            reload();
        }
    }

    /** Notes that the server accepted a batch. */
    void advance(Batch batch) {
        batch.objects().forEach(this::keep);
        moveTo(batch.commits().get(batch.commits().size() - 1));
    }

    private boolean isOutgrown() {
        return weightInUse > MEMORY_LIMIT || snapshot().bytesOnDisk() > diskLimit;
    }

    private void reload() {
        close();
        FetchedPack pack = new FetchedPack();
        try {
            ObjectId fetched = remote.fetch(pack, null, 1, RemoteBranch.Detail.SMALL_FILES);
            tip = fetched == null ? null : pack.get(fetched);
        } catch (RuntimeException e) {
            pack.close();
            throw e;
        }
        snapshot = pack;
        diskLimit = pack.bytesOnDisk() + DISK_ALLOWANCE;
        fetches++;
    }

    /** False if the new tip is better fetched whole: much has changed, or a tree did not come. */
    private boolean absorb(FetchedPack pack, ObjectId commit) {
        if (!pack.has(commit)) {
            return false;
        }
        GitObject fetched = pack.get(commit);
        if (!absorb(pack, fetched.tree(), true, weight + MEMORY_LIMIT / 2)) {
            return false;
        }
        keep(fetched);
        moveTo(fetched);
        fetches++;
        return true;
    }

    private boolean absorb(FetchedPack pack, ObjectId id, boolean isTree, long limit) {
        if (has(id)) {
            return true;
        }
        GitObject object = pack.findSmall(id);
        if (object == null) {
            return !isTree;
        }
        if (weight + object.weight() > limit) {
            return false;
        }
        for (Entry entry : children(object)) {
            if (!entry.isSubmodule() && !absorb(pack, entry.id(), entry.isDirectory(), limit)) {
                return false;
            }
        }
        keep(object);
        return true;
    }

    private void keep(GitObject object) {
        if (!FetchedPack.isLarge(object.type(), object.bytes().length)
                && recent.putIfAbsent(object.id(), object) == null) {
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

    /** A tree that is not in memory is in the snapshot, with every tree below it. */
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
