package dev.waybill.core.internal;

import java.util.Map;
import java.util.Set;

/**
 * One revision of a source, looked at before any of it is checked out. Paths are from its top, which is {@code .}, and
 * lead through no link. Ask only about the top, and about what a listing has shown. For one thread.
 */
public interface TreeView {
    /** The size from which a file is large, and is not fetched unless it is wanted. */
    int LARGE_BYTES = 1 << 20;

    enum Kind {
        DIRECTORY,
        /** A submodule is one too, which leads out of the tree. */
        LINK,
        FILE,
        LARGE_FILE
    }

    /**
     * The files and links to check out.
     *
     * @param remedy what to do if they are too many or too large
     */
    record Part(Set<String> paths, String remedy) {}

    /** A directory's entries by name; none for any other path. */
    Map<String, Kind> list(String directory);

    /** A file's content, or a link's destination. */
    byte[] read(String path);

    static String child(String directory, String name) {
        return directory.equals(".") ? name : directory + "/" + name;
    }
}
