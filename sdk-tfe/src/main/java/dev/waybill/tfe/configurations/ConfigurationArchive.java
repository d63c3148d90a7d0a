package dev.waybill.tfe.configurations;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.internal.archive.DirectoryPacker;
import dev.waybill.tfe.internal.archive.IgnoreRules;
import dev.waybill.tfe.internal.archive.Tarball;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The files of a configuration, packed for upload as Terraform packs them. Immutable; a directory is read each time
 * the archive is written.
 *
 * <p>{@code .git} and {@code .terraform}, except {@code .terraform/modules}, are left out, and so is whatever the
 * {@code .terraformignore} at the root matches. The root must be the top of the tree, above any working directory.
 * Times and owners are not kept, so the same files give the same bytes.
 */
public final class ConfigurationArchive {
    private final @Nullable Path directory;
    private final FileSet files;
    private final boolean outsideLinks;

    private ConfigurationArchive(@Nullable Path directory, FileSet files, boolean outsideLinks) {
        this.directory = directory;
        this.files = files;
        this.outsideLinks = outsideLinks;
    }

    /** Packs a directory, keeping permissions, empty folders and the links that stay inside it. */
    public static ConfigurationArchive of(Path directory) {
        return new ConfigurationArchive(Objects.requireNonNull(directory, "directory"), FileSet.empty(), false);
    }

    /** Packs files from memory, none of them executable. */
    public static ConfigurationArchive of(FileSet files) {
        return new ConfigurationArchive(null, Objects.requireNonNull(files, "files"), false);
    }

    /**
     * Returns an archive in which a link that leaves the directory is replaced by what it points to, as Terraform does.
     * Otherwise such a link is refused, since it could upload any file on the machine.
     */
    public ConfigurationArchive followingOutsideLinks() {
        return new ConfigurationArchive(directory, files, true);
    }

    /**
     * Writes the gzipped tar to a file, which is replaced.
     *
     * @throws InvalidInputException for a link that leaves the directory, an unreadable file or ignore rule, or if no
     *     file is left to pack, since planning an empty configuration would destroy everything
     */
    public void writeTo(Path file) {
        try (Tarball tarball = new Tarball(file)) {
            if (directory == null) {
                packFiles(tarball);
            } else {
                new DirectoryPacker(directory, outsideLinks, tarball).pack();
            }
            if (!tarball.hasFiles()) {
                throw new InvalidInputException(
                        this + " has no files once the ignore rules are applied. Check the path and the rules.");
            }
        } catch (IOException failure) {
            throw new InvalidInputException(
                    this + " cannot be packed: " + failure + ". Check the path and its permissions.", failure);
        }
    }

    private void packFiles(Tarball tarball) throws IOException {
        IgnoreRules rules =
                IgnoreRules.parse(files.contains(IgnoreRules.FILE) ? files.bytes(IgnoreRules.FILE) : new byte[0]);
        for (String path : files.paths()) {
            if (!rules.excludes(path)) {
                tarball.addFile(path, files.bytes(path));
            }
        }
    }

    @Override
    public String toString() {
        return "The configuration in " + (directory == null ? "memory" : directory);
    }
}
