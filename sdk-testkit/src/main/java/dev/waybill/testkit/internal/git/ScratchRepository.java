package dev.waybill.testkit.internal.git;

import dev.waybill.core.FileSet;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.api.errors.InvalidRefNameException;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEditor;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.lib.TagBuilder;
import org.eclipse.jgit.merge.MergeStrategy;
import org.eclipse.jgit.merge.ThreeWayMerger;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** A bare repository in a temporary directory, read and written directly. */
public final class ScratchRepository implements AutoCloseable {
    private static final int COMMIT_ATTEMPTS = 1000;

    private final TempDirectory directory;
    private final Repository repository;

    /** A commit, with the paths that differ from its first parent's. */
    public record Commit(String id, String message, PersonIdent author, List<String> changedPaths) {}

    private ScratchRepository(TempDirectory directory, Repository repository) {
        this.directory = directory;
        this.repository = repository;
    }

    public static ScratchRepository create(String prefix) {
        TempDirectory directory = TempDirectory.create(prefix);
        try {
            Repository repository = new FileRepositoryBuilder()
                    .setGitDir(directory.path().toFile())
                    .setBare()
                    .setInitialBranch("main")
                    .build();
            repository.create(true);
            StoredConfig config = repository.getConfig();
            // Collecting garbage in the background would race with the directory's deletion.
            config.setBoolean("receive", null, "autogc", false);
            config.setInt("gc", null, "auto", 0);
            config.setInt("gc", null, "autoPackLimit", 0);
            config.setBoolean("uploadpack", null, "allowReachableSHA1InWant", true);
            config.save();
            return new ScratchRepository(directory, repository);
        } catch (IOException | InvalidRefNameException e) {
            throw new WaybillException("Cannot create a temporary Git repository: " + e.getMessage(), e);
        }
    }

    public Path directory() {
        return directory.path();
    }

    public Repository jgit() {
        return repository;
    }

    public Optional<String> head(String branch) {
        return walking(walk -> Optional.ofNullable(tip(branch)).map(ObjectId::name));
    }

    public FileSet files(String revision) {
        return walking(walk -> {
            FileSet.Builder files = FileSet.builder();
            try (TreeWalk tree = new TreeWalk(walk.getObjectReader())) {
                tree.addTree(find(walk, revision).getTree());
                tree.setRecursive(true);
                while (tree.next()) {
                    if (tree.getFileMode().getObjectType() == Constants.OBJ_BLOB) {
                        byte[] content =
                                walk.getObjectReader().open(tree.getObjectId(0)).getBytes(Integer.MAX_VALUE);
                        files.add(tree.getPathString(), content);
                    }
                }
            }
            return files.build();
        });
    }

    public List<Commit> commits(String revision) {
        return walking(walk -> {
            List<Commit> commits = new ArrayList<>();
            walk.sort(RevSort.TOPO);
            walk.markStart(find(walk, revision));
            for (RevCommit commit : walk) {
                commits.add(new Commit(
                        commit.name(), commit.getFullMessage(), commit.getAuthorIdent(), changedPaths(walk, commit)));
            }
            return List.copyOf(commits);
        });
    }

    public String commit(String branch, String message, FileSet written, List<String> removed) {
        return walking(walk -> {
            for (int attempt = 0; attempt < COMMIT_ATTEMPTS; attempt++) {
                ObjectId parent = tip(branch);
                ObjectId commit = insertCommit(walk, parent, message, written, removed);
                RefUpdate update = repository.updateRef(Constants.R_HEADS + branch);
                update.setExpectedOldObjectId(parent == null ? ObjectId.zeroId() : parent);
                update.setNewObjectId(commit);
                RefUpdate.Result result = update.update();
                if (result == RefUpdate.Result.NEW || result == RefUpdate.Result.FAST_FORWARD) {
                    return commit.name();
                }
            }
            throw new IOException("branch " + branch + " stayed locked");
        });
    }

    /** Merges a branch into {@code base}, and returns the new commit, which has one parent if it is squashed. */
    String merge(String branch, String base, String message, boolean squash) {
        return walking(walk -> {
            RevCommit ours = find(walk, base);
            RevCommit theirs = find(walk, branch);
            ThreeWayMerger merger = MergeStrategy.RECURSIVE.newMerger(repository, true);
            if (!merger.merge(ours, theirs)) {
                throw new WaybillException(
                        "The branch " + Text.quote(branch) + " conflicts with " + Text.quote(base) + ".");
            }
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(merger.getResultTreeId());
            commit.setParentIds(squash ? List.of(ours) : List.of(ours, theirs));
            commit.setAuthor(outsider());
            commit.setCommitter(outsider());
            commit.setMessage(message);
            try (ObjectInserter inserter = repository.newObjectInserter()) {
                ObjectId id = inserter.insert(commit);
                inserter.flush();
                RefUpdate update = repository.updateRef(Constants.R_HEADS + base);
                update.setNewObjectId(id);
                if (update.update() != RefUpdate.Result.FAST_FORWARD) {
                    throw new IOException("branch " + base + " moved during the merge");
                }
                return id.name();
            }
        });
    }

    public void setBranch(String branch, String revision) {
        walking(walk -> force(Constants.R_HEADS + branch, find(walk, revision)));
    }

    public void tag(String name, String revision) {
        walking(walk -> {
            TagBuilder tag = new TagBuilder();
            tag.setTag(name);
            tag.setObjectId(find(walk, revision));
            tag.setTagger(outsider());
            tag.setMessage(name);
            try (ObjectInserter inserter = repository.newObjectInserter()) {
                ObjectId id = inserter.insert(tag);
                inserter.flush();
                return force(Constants.R_TAGS + name, id);
            }
        });
    }

    @Override
    public void close() {
        repository.close();
        directory.close();
    }

    private ObjectId insertCommit(
            RevWalk walk, @Nullable ObjectId parent, String message, FileSet written, List<String> removed)
            throws IOException {
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            DirCache index = parent == null
                    ? DirCache.newInCore()
                    : DirCache.read(
                            walk.getObjectReader(), walk.parseCommit(parent).getTree());
            DirCacheEditor editor = index.editor();
            for (String path : removed) {
                if (index.findEntry(path) < 0 && index.getEntriesWithin(path).length == 0) {
                    throw new WaybillException(
                            "The Git remote has no file or directory " + Text.quote(path) + " to delete.");
                }
                editor.add(
                        index.findEntry(path) < 0
                                ? new DirCacheEditor.DeleteTree(path)
                                : new DirCacheEditor.DeletePath(path));
            }
            for (String path : written.paths()) {
                ObjectId blob = inserter.insert(Constants.OBJ_BLOB, written.bytes(path));
                editor.add(new DirCacheEditor.PathEdit(path) {
                    @Override
                    public void apply(DirCacheEntry entry) {
                        entry.setFileMode(FileMode.REGULAR_FILE);
                        entry.setObjectId(blob);
                    }
                });
            }
            editor.finish();
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(index.writeTree(inserter));
            if (parent != null) {
                commit.setParentId(parent);
            }
            commit.setAuthor(outsider());
            commit.setCommitter(outsider());
            commit.setMessage(message);
            ObjectId id = inserter.insert(commit);
            inserter.flush();
            return id;
        }
    }

    private static List<String> changedPaths(RevWalk walk, RevCommit commit) throws IOException {
        List<String> paths = new ArrayList<>();
        try (TreeWalk tree = new TreeWalk(walk.getObjectReader())) {
            if (commit.getParentCount() == 0) {
                tree.addTree(new EmptyTreeIterator());
            } else {
                tree.addTree(walk.parseCommit(commit.getParent(0)).getTree());
            }
            tree.addTree(commit.getTree());
            tree.setFilter(TreeFilter.ANY_DIFF);
            tree.setRecursive(true);
            while (tree.next()) {
                paths.add(tree.getPathString());
            }
        }
        return List.copyOf(paths);
    }

    private RefUpdate.Result force(String ref, ObjectId id) throws IOException {
        RefUpdate update = repository.updateRef(ref);
        update.setNewObjectId(id);
        RefUpdate.Result result = update.forceUpdate();
        return switch (result) {
            case NEW, FORCED, FAST_FORWARD, NO_CHANGE -> result;
            default -> throw new IOException("updating " + ref + " ended in " + result);
        };
    }

    private @Nullable ObjectId tip(String branch) throws IOException {
        Ref ref = repository.exactRef(Constants.R_HEADS + branch);
        return ref == null ? null : ref.getObjectId();
    }

    private RevCommit find(RevWalk walk, String revision) throws IOException {
        ObjectId id = repository.resolve(revision);
        if (id == null) {
            throw new WaybillException("The Git remote has no branch, tag or commit " + Text.quote(revision) + ".");
        }
        return walk.parseCommit(id);
    }

    private static PersonIdent outsider() {
        return new PersonIdent("outsider", "outsider@example.invalid");
    }

    private <T> T walking(Walker<T> walker) {
        try (RevWalk walk = new RevWalk(repository)) {
            return walker.apply(walk);
        } catch (IOException e) {
            throw new WaybillException("Cannot use the Git remote in " + directory() + ": " + e.getMessage(), e);
        }
    }

    private interface Walker<T> {
        T apply(RevWalk walk) throws IOException;
    }
}
