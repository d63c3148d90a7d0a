package dev.waybill.gitstate.internal.bucket;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One object's change. Null stands for no object, and {@code before} is as it was read from the bucket. */
record Edit(String path, @Nullable Blob before, @Nullable Blob after) {
    /** As in Kratix, stale objects go last, unless a file and a directory swap a name: some servers cannot hold both. */
    static List<Edit> inOrder(List<Edit> edits) {
        TreeSet<String> written = new TreeSet<>();
        edits.stream().filter(edit -> edit.after != null).forEach(edit -> written.add(edit.path));
        return edits.stream()
                .sorted(Comparator.comparingInt(edit -> edit.after != null ? 1 : edit.obstructs(written) ? 0 : 2))
                .toList();
    }

    /** What the object must have for the edit to be made; null if it must not exist. */
    @Nullable
    String etag() {
        return before == null ? null : before.tag();
    }

    /** The directories above a path, from the outermost. */
    static Stream<String> parentsOf(String path) {
        return IntStream.range(0, path.length())
                .filter(at -> path.charAt(at) == '/')
                .mapToObj(at -> path.substring(0, at));
    }

    private boolean obstructs(TreeSet<String> written) {
        String next = written.ceiling(path + "/");
        return (next != null && next.startsWith(path + "/")) || parentsOf(path).anyMatch(written::contains);
    }
}
