package dev.waybill.core;

import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Implements {@link Source#of(Path)}. */
final class DirectorySource implements Source {
    private static final Set<String> LEFT_OUT = Set.of(".git", ".terraform");

    private final Path directory;

    DirectorySource(Path directory) {
        this.directory = directory;
    }

    @Override
    public String checkOut(Target target) {
        return walk(target.directory());
    }

    @Override
    public Optional<String> revision() {
        return Optional.of(walk(null));
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private String walk(@Nullable Path copy) {
        try {
            Path root = directory.toRealPath();
            if (copy != null && copy.toRealPath().startsWith(root) && !isLeftOut(root.relativize(copy.toRealPath()))) {
                throw new InvalidInputException(
                        "Cannot copy " + directory + " into itself, at " + copy + "; choose a directory outside it");
            }
            TreeDigest digest = new TreeDigest();
            visit(root, root, "", copy, digest);
            return digest.revision();
        } catch (IOException e) {
            throw Disk.unreadable(directory, e);
        }
    }

    private static boolean isLeftOut(Path relative) {
        for (Path name : relative) {
            if (LEFT_OUT.contains(name.toString())) {
                return true;
            }
        }
        return false;
    }

    private static void visit(Path root, Path folder, String prefix, @Nullable Path copy, TreeDigest digest)
            throws IOException {
        for (Path entry : Disk.list(folder)) {
            if (isLeftOut(entry.getFileName())) {
                continue;
            }
            String path = prefix + entry.getFileName();
            if (Files.isSymbolicLink(entry)) {
                if (!Files.exists(entry) || !entry.toRealPath().startsWith(root)) {
                    throw new InvalidInputException(
                            "The link " + entry + " leads nowhere or out of " + root + "; replace it by a copy");
                }
                // Made relative, so that the copy never points back into the original.
                Path link = Path.of(".").resolve(folder.relativize(entry.toRealPath()));
                digest.add("link", path, link.toString());
                if (copy != null) {
                    Files.createSymbolicLink(copy.resolve(path), link);
                }
            } else if (Files.isDirectory(entry)) {
                if (copy != null) {
                    Files.createDirectory(copy.resolve(path));
                }
                visit(root, entry, path + "/", copy, digest);
            } else if (Files.isRegularFile(entry)) {
                // The copy is what gets hashed, so the revision holds even if the original is being edited.
                Path content = copy == null ? entry : Files.copy(entry, copy.resolve(path));
                digest.add(Files.isExecutable(entry) ? "executable" : "file", path, Digests.sha256Hex(content));
            }
        }
    }
}
