package dev.waybill.core;

import java.nio.file.Path;
import java.util.Optional;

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
     * files stay so, and a link that leaves the folder is refused. The revision is a digest of the content.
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

        private Target(Path directory) {
            this.directory = directory;
        }

        /** The directory must exist and be empty. */
        public static Target of(Path directory) {
            return new Target(directory);
        }

        /** An empty directory that exists. */
        public Path directory() {
            return directory;
        }
    }
}
