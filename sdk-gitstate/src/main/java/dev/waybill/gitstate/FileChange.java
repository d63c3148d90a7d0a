package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file that a delivery adds, modifies or removes. Immutable. */
public final class FileChange {
    private final StateStore store;
    private final String path;
    private final Kind kind;
    private final Optional<byte[]> before;
    private final Optional<byte[]> after;

    FileChange(StateStore store, String path, Kind kind, Optional<byte[]> before, Optional<byte[]> after) {
        this.store = store;
        this.path = path;
        this.kind = kind;
        this.before = before;
        this.after = after;
    }

    /**
     * The Git store that holds the file.
     *
     * @throws dev.waybill.core.WaybillException if a bucket does; {@link #stateStore()} gives either
     */
    public GitStateStore store() {
        return store.asGit();
    }

    /**
     * The store that holds the file, of whatever kind.
     *
     * @since 0.2
     */
    public StateStore stateStore() {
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

    /**
     * In a preview, a copy of what the file holds now. Empty for a new file, and outside a preview.
     *
     * @since 0.2
     */
    public Optional<byte[]> before() {
        return before.map(byte[]::clone);
    }

    /**
     * In a preview, a copy of what the file would hold. Empty for a removed file, and outside a preview.
     *
     * @since 0.2
     */
    public Optional<byte[]> after() {
        return after.map(byte[]::clone);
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
