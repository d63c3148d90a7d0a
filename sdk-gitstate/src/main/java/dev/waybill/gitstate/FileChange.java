package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file that a delivery adds, modifies or removes. Immutable. */
public final class FileChange {
    private final GitStateStore store;
    private final String path;
    private final Kind kind;

    FileChange(GitStateStore store, String path, Kind kind) {
        this.store = store;
        this.path = path;
        this.kind = kind;
    }

    /** The store that holds the file. */
    public GitStateStore store() {
        return store;
    }

    /** From the repository's root. */
    public String path() {
        return path;
    }

    /** What happens to the file. */
    public Kind kind() {
        return kind;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileChange that
                && store.equals(that.store)
                && path.equals(that.path)
                && kind.equals(that.kind);
    }

    @Override
    public int hashCode() {
        return Objects.hash(path, kind);
    }

    @Override
    public String toString() {
        return kind + " " + path;
    }

    /** What can happen to a file. Compare with {@code equals}. */
    public static final class Kind extends Choice {
        /** It was not there before. */
        public static final Kind ADDED = new Kind("added");
        /** Its content or its mode changes. */
        public static final Kind MODIFIED = new Kind("modified");
        /** It is not there afterwards. */
        public static final Kind REMOVED = new Kind("removed");

        private Kind(String value) {
            super(value);
        }
    }
}
