package dev.waybill.gitstate.internal.git;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The branch's files with one caller's edits on top. Only the trees along the paths that are used get read, and only
 * those along edited paths get written.
 */
public final class GitDraft implements FileTree {
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_PATH = 3000;
    private static final int MOST_LEVELS = 100;

    private static final class Node {
        final @Nullable ObjectId original;
        final GitTree directory;
        final Map<String, Node> opened = new HashMap<>();
        boolean edited;

        Node(@Nullable ObjectId original, byte[] raw) {
            this.original = original;
            this.directory = new GitTree(raw);
        }
    }

    private final Function<ObjectId, GitObject> trees;
    private final Function<ObjectId, GitObject> files;
    private final Node root;
    private final Map<ObjectId, GitObject> blobs = new HashMap<>();
    private final Map<String, Optional<GitTree.Entry>> originals = new TreeMap<>();
    private final Set<ObjectId> replaced = new HashSet<>();
    private int edits;

    /** {@code tree} is null for a branch with no commit. */
    public GitDraft(Function<ObjectId, GitObject> objects, @Nullable ObjectId tree) {
        this(objects, objects, tree);
    }

    GitDraft(Function<ObjectId, GitObject> trees, Function<ObjectId, GitObject> files, @Nullable ObjectId tree) {
        this.trees = trees;
        this.files = files;
        this.root =
                new Node(tree, tree == null ? new byte[0] : trees.apply(tree).bytes());
    }

    @Override
    public GitTree.@Nullable Entry find(String path) {
        if (path.isEmpty()) {
            return root.original == null ? null : new GitTree.Entry("", FileMode.TYPE_TREE, root.original);
        }
        int slash = path.lastIndexOf('/');
        Node parent = open(path.substring(0, Math.max(slash, 0)));
        return parent == null ? null : parent.directory.find(path.substring(slash + 1));
    }

    @Override
    public Optional<byte[]> read(String path) {
        GitTree.Entry entry = find(path);
        if (entry == null || !entry.isFile()) {
            return Optional.empty();
        }
        GitObject own = blobs.get(entry.id());
        return Optional.of((own != null ? own : files.apply(entry.id())).bytes());
    }

    @Override
    public List<GitTree.Entry> list(String directory) {
        Node node = open(directory);
        return node == null ? List.of() : node.directory.entries();
    }

    @Override
    public Listing listing(String directory) {
        Node node = open(directory);
        return (node == null ? new GitTree(new byte[0]) : node.directory).listing();
    }

    @Override
    public FileTree subtree(String directory) {
        GitTree.Entry entry = find(directory);
        return new GitDraft(trees, files, entry != null && entry.isDirectory() ? entry.id() : null);
    }

    @Override
    public ContentId put(String path, byte[] content) {
        requireFitForCheckout(path);
        GitObject blob = GitObject.blob(content);
        GitTree.Entry old = find(path);
        if (old != null && old.isDirectory()) {
            throw obstructed(path, "a directory of that name exists");
        }
        GitTree.Entry entry = new GitTree.Entry(
                path.substring(path.lastIndexOf('/') + 1), FileMode.REGULAR_FILE.getBits(), blob.id());
        if (!entry.equals(old)) {
            edit(root, path, 0, entry);
            blobs.put(blob.id(), blob);
            noteEdit(path, old);
        }
        return entry.contentId();
    }

    @Override
    public void remove(String path) {
        GitTree.Entry old = find(path);
        if (old != null && !old.isDirectory()) {
            edit(root, path, 0, null);
            noteEdit(path, old);
        }
    }

    @Override
    public int editCount() {
        return edits;
    }

    @Override
    public Map<String, FileChange.Kind> changes() {
        Map<String, FileChange.Kind> changes = new LinkedHashMap<>();
        originals.forEach((path, before) -> {
            Optional<GitTree.Entry> after = Optional.ofNullable(find(path)).filter(entry -> !entry.isDirectory());
            if (!before.equals(after)) {
                changes.put(
                        path,
                        before.isEmpty()
                                ? FileChange.Kind.ADDED
                                : after.isEmpty() ? FileChange.Kind.REMOVED : FileChange.Kind.MODIFIED);
            }
        });
        return changes;
    }

    @Override
    public Optional<byte[]> readOriginal(String path) {
        return originals
                .getOrDefault(path, Optional.empty())
                .filter(GitTree.Entry::isFile)
                .map(entry -> files.apply(entry.id()).bytes());
    }

    /** The files that were edited and the trees above them, as they were before. */
    Set<ObjectId> replaced() {
        return replaced;
    }

    /** Hands over every new blob and tree, and returns the root. */
    ObjectId write(Consumer<GitObject> sink) {
        blobs.values().forEach(sink);
        return write(root, sink);
    }

    private static ObjectId write(Node node, Consumer<GitObject> sink) {
        node.opened.forEach((name, child) -> {
            if (child.edited) {
                node.directory.put(new GitTree.Entry(name, FileMode.TYPE_TREE, write(child, sink)));
            }
        });
        GitObject tree = node.directory.toObject();
        sink.accept(tree);
        return tree.id();
    }

    private void noteEdit(String path, GitTree.@Nullable Entry old) {
        originals.putIfAbsent(path, Optional.ofNullable(old));
        if (old != null && !old.isSubmodule()) {
            replaced.add(old.id());
        }
        edits++;
    }

    private void edit(Node node, String path, int from, GitTree.@Nullable Entry file) {
        int slash = path.indexOf('/', from);
        String name = path.substring(from, slash < 0 ? path.length() : slash);
        if (slash >= 0) {
            Node child = child(node, name);
            if (child == null) {
                if (node.directory.find(name) != null) {
                    throw obstructed(path, Text.quote(path.substring(0, slash)) + " exists and is not a directory");
                }
                child = new Node(null, new byte[0]);
                node.opened.put(name, child);
                node.directory.put(new GitTree.Entry(name, FileMode.TYPE_TREE, ObjectId.zeroId()));
            }
            edit(child, path, slash + 1, file);
            if (child.directory.isEmpty()) {
                node.opened.remove(name);
                node.directory.remove(name);
            }
        } else if (file == null) {
            node.directory.remove(name);
        } else {
            node.directory.put(file);
        }
        node.edited = true;
        if (node.original != null) {
            replaced.add(node.original);
        }
    }

    private @Nullable Node open(String directory) {
        Node node = root;
        if (!directory.isEmpty()) {
            for (String name : directory.split("/", -1)) {
                node = child(node, name);
                if (node == null) {
                    return null;
                }
            }
        }
        return node;
    }

    private @Nullable Node child(Node parent, String name) {
        return parent.opened.computeIfAbsent(name, unused -> {
            GitTree.Entry entry = parent.directory.find(name);
            return entry == null || !entry.isDirectory()
                    ? null
                    : new Node(entry.id(), trees.apply(entry.id()).bytes());
        });
    }

    /** Git would take such a path, and then nobody could check the branch out. */
    private static void requireFitForCheckout(String path) {
        String[] names = path.split("/", MOST_LEVELS + 1);
        if (names.length > MOST_LEVELS
                || path.getBytes(UTF_8).length > LONGEST_PATH
                || Stream.of(names).anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME)) {
            throw new InvalidInputException(
                    "The path %s is too long to check out. Keep it to %d levels and %d bytes, with %d to a name."
                            .formatted(Text.quote(path), MOST_LEVELS, LONGEST_PATH, LONGEST_NAME));
        }
    }

    private static DeliveryRefusedException obstructed(String path, String cause) {
        return API.refusal(
                DeliveryRefusedException.Reason.NOT_OWNER,
                "Cannot write " + Text.quote(path) + ": " + cause
                        + ". Choose another name, or move what is in the way.");
    }
}
