package dev.waybill.gitstate.internal.git;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/**
 * The tip of a side branch. Ours is one commit on a commit of the base branch. It ends in a <em>seal</em>, a digest of
 * its parent, message and edits, which a person's commit on top of it lacks and an amendment or a rebase breaks.
 */
public final class SideCommit {
    private static final String SEAL = "Waybill-Seal: ";

    /** One file, on the base and on the side. Null where there is none. */
    record Edit(GitTree.@Nullable Entry before, GitTree.@Nullable Entry after) {}

    private final ObjectId id;
    private final @Nullable ObjectId parent;
    private final Map<String, Edit> edits;
    private final DirectoryMoves moves;

    /** {@code parent} is null unless the commit is ours. */
    SideCommit(ObjectId id, @Nullable ObjectId parent, Map<String, Edit> edits, DirectoryMoves moves) {
        this.id = id;
        this.parent = parent;
        this.edits = edits;
        this.moves = moves;
    }

    static SideCommit read(ObjectId id, Function<ObjectId, GitObject> objects) {
        RevCommit commit = RevCommit.parse(objects.apply(id).bytes());
        String message = commit.getFullMessage();
        int seal = message.lastIndexOf(SEAL);
        if (seal >= 0 && commit.getParentCount() == 1) {
            ObjectId parent = commit.getParent(0).copy();
            Map<String, Edit> edits = new TreeMap<>();
            GitDraft before = new GitDraft(objects, objects.apply(parent).tree());
            GitDraft after = new GitDraft(objects, objects.apply(id).tree());
            compare(before, after, "", edits);
            if (message.equals(sealed(message.substring(0, seal), parent, edits))) {
                return new SideCommit(id, parent, edits, DirectoryMoves.of(before, after, edits));
            }
        }
        return new SideCommit(id, null, Map.of(), DirectoryMoves.NONE);
    }

    /** The message with the seal as its last trailer. */
    static String sealed(String message, ObjectId parent, Map<String, Edit> edits) {
        StringBuilder covered = new StringBuilder(parent.name()).append(message);
        new TreeMap<>(edits).forEach((path, edit) -> {
            GitTree.Entry after = edit.after();
            covered.append('\0')
                    .append(path)
                    .append('\0')
                    .append(after == null ? "" : after.mode() + after.id().name());
        });
        return message + SEAL + Digests.sha256Hex(covered.toString()).substring(0, 32) + "\n";
    }

    static Edit edit(GitDraft before, GitDraft after, String path) {
        return new Edit(file(before, path), file(after, path));
    }

    private static GitTree.@Nullable Entry file(GitDraft tree, String path) {
        GitTree.Entry entry = tree.find(path);
        return entry == null || entry.isDirectory() ? null : entry;
    }

    private static void compare(GitDraft before, GitDraft after, String directory, Map<String, Edit> edits) {
        Stream.concat(before.list(directory).stream(), after.list(directory).stream())
                .map(entry -> FileTree.join(directory, entry.name()))
                .distinct()
                .filter(path -> !Objects.equals(before.find(path), after.find(path)))
                .forEach(path -> {
                    Edit edit = edit(before, after, path);
                    if (!Objects.equals(edit.before(), edit.after())) {
                        edits.put(path, edit);
                    }
                    compare(before, after, path, edits);
                });
    }

    public String id() {
        return id.name();
    }

    ObjectId objectId() {
        return id;
    }

    /** Whether the branch holds nothing of anyone else's. */
    public boolean isOurs() {
        return parent != null;
    }

    /** Whether the base branch has moved since the commit was made. */
    public boolean isBehind(SideDraft wanted) {
        return !Objects.equals(parent, wanted.batch().baseId());
    }

    /** Whether merging it into the base as that is now would give the wanted files, with no file changed on both sides. */
    public boolean delivers(SideDraft wanted) {
        return edits.keySet().containsAll(wanted.draft().changes().keySet())
                && edits.entrySet().stream()
                        .allMatch(made -> Objects.equals(
                                file(wanted.draft(), made.getKey()),
                                made.getValue().after()))
                && !conflictsWith(wanted.batch().mirror().draft());
    }

    boolean conflictsWith(GitDraft base) {
        return moves.mayConflictWith(base, edits.keySet())
                || edits.entrySet().stream().anyMatch(made -> {
                    GitTree.Entry now = file(base, made.getKey());
                    return !Objects.equals(now, made.getValue().before())
                            && !Objects.equals(now, made.getValue().after());
                });
    }
}
