package dev.waybill.gitstate.internal.tree;

import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.FileChange;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store's files with one caller's edits on top. Paths are from the root, which is the empty path. For one thread. */
public interface FileTree {
    /** A name in a directory, equal to another if nothing differs. A Git submodule is neither file nor directory. */
    interface Entry {
        String name();

        boolean isFile();

        boolean isDirectory();

        /** A directory's differs whenever anything below it does, and is as it was before any edit. */
        ContentId contentId();
    }

    /** A directory's entries at one moment. Immutable. */
    interface Listing {
        /** Those that another listing of the same store does not have just so; all of them for null. */
        List<? extends Entry> without(@Nullable Listing other);
    }

    /** The files as they are stored, without the edits that wait to land. */
    interface Stored {
        /** Changes whenever the files do by anyone else's hand. */
        long generation();

        FileTree draft();
    }

    /** Joins clean paths, of which {@code .} and the empty one add nothing. */
    static String join(String... paths) {
        StringJoiner joined = new StringJoiner("/");
        for (String path : paths) {
            if (!path.isEmpty() && !path.equals(".")) {
                joined.add(path);
            }
        }
        return joined.toString();
    }

    @Nullable
    Entry find(String path);

    /** Null unless something other than a directory is there. */
    default @Nullable ContentId fileId(String path) {
        Entry entry = find(path);
        return entry == null || entry.isDirectory() ? null : entry.contentId();
    }

    /** Empty unless a file is there. */
    Optional<byte[]> read(String path);

    /** What an edited path held before its first edit. */
    Optional<byte[]> readOriginal(String path);

    /** In no particular order, and empty unless a directory is there. */
    List<? extends Entry> list(String directory);

    /** Those entries whose names start so. */
    default List<? extends Entry> list(String directory, String nameStart) {
        return list(directory).stream()
                .filter(entry -> entry.name().startsWith(nameStart))
                .toList();
    }

    /** For finding what changes in a directory, which a tree may do faster than by comparing lists. */
    default Listing listing(String directory) {
        record Entries(Set<? extends Entry> all) implements Listing {
            @Override
            public List<? extends Entry> without(@Nullable Listing other) {
                Set<? extends Entry> others = other instanceof Entries entries ? entries.all() : Set.of();
                return all.stream().filter(entry -> !others.contains(entry)).toList();
            }
        }
        return new Entries(new LinkedHashSet<>(list(directory)));
    }

    /** Whether the whole tree is at hand. If not, each file costs a request, and a delivery must list nothing large. */
    default boolean isLocal() {
        return true;
    }

    /** Everything below a directory, by path from it. */
    default Map<String, ContentId> filesUnder(String directory) {
        Map<String, ContentId> files = new TreeMap<>();
        for (Entry entry : list(directory)) {
            if (entry.isDirectory()) {
                filesUnder(join(directory, entry.name()))
                        .forEach((path, id) -> files.put(join(entry.name(), path), id));
            } else {
                files.put(entry.name(), entry.contentId());
            }
        }
        return files;
    }

    /** A directory that has not been edited, as a tree of its own. What is read through that is not kept by this one. */
    FileTree subtree(String directory);

    /**
     * Writes a plain file.
     *
     * @throws DeliveryRefusedException if it would take a directory's place, or a directory would take a file's
     */
    ContentId put(String path, byte[] content);

    /** Removes a file, if one is there, and any directory that this leaves empty. */
    void remove(String path);

    /** Grows with each call that changes something. */
    int editCount();

    /** The net effect of the edits, sorted by path. */
    Map<String, FileChange.Kind> changes();
}
