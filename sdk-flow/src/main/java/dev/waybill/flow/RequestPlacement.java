package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where some of a request's files are. Immutable.
 *
 * @since 0.2
 */
public final class RequestPlacement {
    private final String destination;
    private final String directory;
    private final List<String> files;
    private final @Nullable String commit;

    private RequestPlacement(String destination, String directory, List<String> files, @Nullable String commit) {
        this.destination = requireNonNull(destination, "destination");
        this.directory = requireNonNull(directory, "directory");
        this.files = List.copyOf(files);
        this.commit = commit;
    }

    /** A placement from its parts, with a null commit if it is not committed yet. */
    public static RequestPlacement of(
            String destination, String directory, List<String> files, @Nullable String commit) {
        return new RequestPlacement(destination, directory, files, commit);
    }

    /** The destination's name. */
    public String destination() {
        return destination;
    }

    /** From the repository's root, which is {@code .}. */
    public String directory() {
        return directory;
    }

    /** From the repository's root. */
    public List<String> files() {
        return files;
    }

    /** The commit that last changed it, however long ago; empty while a change to it is not committed. */
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RequestPlacement that
                && destination.equals(that.destination)
                && directory.equals(that.directory)
                && files.equals(that.files)
                && Objects.equals(commit, that.commit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(destination, directory, files, commit);
    }

    @Override
    public String toString() {
        return destination + (commit == null ? "" : " at " + commit);
    }
}
