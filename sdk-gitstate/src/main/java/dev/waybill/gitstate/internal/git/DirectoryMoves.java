package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.tree.FileTree;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The conflicts that need no file in common. When a destination's only request moves, Git takes the directory for
 * renamed, and will not merge a file that the other side has added to it. Gitea shows no conflict until it is asked to merge.
 *
 * @param joined the directories that were there already, and to which a commit adds a file
 * @param left those that it empties, if it also adds a file somewhere
 */
record DirectoryMoves(Set<String> joined, Set<String> left) {
    static final DirectoryMoves NONE = new DirectoryMoves(Set.of(), Set.of());

    static DirectoryMoves of(GitDraft before, GitDraft after, Map<String, SideCommit.Edit> edits) {
        Set<String> joined = directories(edits, edit -> edit.before() == null);
        Set<String> left = directories(edits, edit -> edit.after() == null);
        left.removeIf(directory -> joined.isEmpty() || !after.list(directory).isEmpty());
        joined.removeIf(directory -> before.list(directory).isEmpty());
        return new DirectoryMoves(Set.copyOf(joined), Set.copyOf(left));
    }

    /** Git judges a rename by likeness, so any directory that has gone from the base counts. */
    boolean mayConflictWith(GitDraft base, Set<String> edited) {
        return joined.stream().anyMatch(directory -> base.list(directory).isEmpty())
                || left.stream()
                        .anyMatch(directory -> base.list(directory).stream()
                                .anyMatch(entry ->
                                        entry.isFile() && !edited.contains(FileTree.join(directory, entry.name()))));
    }

    /** The record's directories come and go with every request, and its files are never alike. */
    private static Set<String> directories(Map<String, SideCommit.Edit> edits, Predicate<SideCommit.Edit> wanted) {
        return edits.entrySet().stream()
                .filter(edit -> wanted.test(edit.getValue()))
                .map(Map.Entry::getKey)
                .filter(path -> !("/" + path).contains("/.waybill/"))
                .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
