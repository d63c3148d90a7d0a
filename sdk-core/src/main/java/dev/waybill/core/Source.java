package dev.waybill.core;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A tree of files that may change over time: a folder, a Git ref, or generated configuration. An implementation must be
 * thread-safe.
 */
@FunctionalInterface
public interface Source {
    /**
     * Puts the current revision of the tree in the target's directory.
     *
     * @return the name of that revision, which changes whenever the content does
     * @throws WaybillException if the tree cannot be read; the directory may then hold part of it
     */
    String checkOut(Target target);

    /** What {@link #checkOut} would return now; empty if only a checkout can tell. */
    default Optional<String> revision() {
        return Optional.empty();
    }

    /**
     * A folder, read afresh each time and never changed. {@code .git} and {@code .terraform} are left out, executable
     * files stay so, and a link that leads outside or nowhere is {@linkplain Target#leaveOut unusable}. The revision is a
     * digest of the content.
     */
    static Source of(Path directory) {
        return new DirectorySource(directory);
    }

    /** Fixed files. The revision is a digest of the content. */
    static Source of(FileSet files) {
        return new FileSetSource(files);
    }

    /** Where a checkout goes. Immutable. */
    final class Target {
        private final Path directory;
        private final BiConsumer<String, String> onUnusable;

        private Target(Path directory, BiConsumer<String, String> onUnusable) {
            this.directory = directory;
            this.onUnusable = onUnusable;
        }

        /** The directory must exist and be empty. An {@linkplain #leaveOut unusable} entry fails the checkout. */
        public static Target of(Path directory) {
            return new Target(directory, (path, problem) -> {
                throw new InvalidInputException(problem);
            });
        }

        /**
         * A copy whose checkout goes on without an unusable entry, and gives its path and its problem to the listener.
         *
         * @since 0.2
         */
        public Target withUnusableListener(BiConsumer<String, String> listener) {
            return new Target(directory, requireNonNull(listener, "listener"));
        }

        /**
         * For a source to report an entry that it cannot put here, such as a broken link or a submodule.
         *
         * @param path from the top of the tree, with {@code /} between names
         * @param problem a whole message, with the remedy
         * @throws InvalidInputException with that message, unless the target has a listener
         * @since 0.2
         */
        public void leaveOut(String path, String problem) {
            onUnusable.accept(path, problem);
        }

        /** An empty directory that exists. */
        public Path directory() {
            return directory;
        }
    }
}
