package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import dev.waybill.scheduling.WorkId;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file that is not as the store's record says it was delivered. Immutable. */
public final class Drift {
    private final String path;
    private final Kind kind;
    private final @Nullable WorkId work;

    Drift(String path, Kind kind, @Nullable WorkId work) {
        this.path = path;
        this.kind = kind;
        this.work = work;
    }

    /** From the repository's root. */
    public String path() {
        return path;
    }

    /** How it differs. */
    public Kind kind() {
        return kind;
    }

    /** The work that owns the path. Empty for an aggregated file, which many share. */
    public Optional<WorkId> work() {
        return Optional.ofNullable(work);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Drift that
                && path.equals(that.path)
                && kind.equals(that.kind)
                && Objects.equals(work, that.work);
    }

    @Override
    public int hashCode() {
        return Objects.hash(path, kind);
    }

    @Override
    public String toString() {
        return kind + " " + path;
    }

    /** How a file can differ from the record. Compare with {@code equals}. */
    public static final class Kind extends Choice {
        /** It was delivered, and is gone. */
        public static final Kind MISSING = new Kind("missing");
        /** Its content is not what was delivered. */
        public static final Kind MODIFIED = new Kind("modified");
        /** It was not delivered, and is in a directory that a nested placement owns. */
        public static final Kind UNEXPECTED = new Kind("unexpected");

        private Kind(String value) {
            super(value);
        }
    }
}
