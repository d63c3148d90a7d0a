package dev.waybill.core;

import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.SlashPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
        return walk(target);
    }

    @Override
    public Optional<String> revision() {
        return Optional.of(walk(null));
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private String walk(@Nullable Target target) {
        Path copy = target == null ? null : target.directory();
        try {
            Path root = directory.toRealPath();
            if (copy != null && copy.toRealPath().startsWith(root) && !isLeftOut(root.relativize(copy.toRealPath()))) {
                throw new InvalidInputException(
                        "Cannot copy " + directory + " into itself, at " + copy + "; choose a directory outside it");
            }
            TreeDigest digest = new TreeDigest();
            new Walk(root, target, digest).visit(root, "");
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

    /** One pass over the folder, which makes a copy if there is a target. */
    private record Walk(Path root, @Nullable Target target, TreeDigest digest) {
        void visit(Path folder, String prefix) throws IOException {
            for (String name : namesIn(folder)) {
                String path = prefix + name;
                // The JVM turns bytes that its locale cannot read into this character.
                if (name.indexOf('\uFFFD') >= 0) {
                    leaveOut(path, Disk.unencodable(root + "/" + path).getMessage());
                } else if (!LEFT_OUT.contains(name)) {
                    add(folder, folder.resolve(name), path);
                }
            }
        }

        private void add(Path folder, Path entry, String path) throws IOException {
            Path copy = target == null ? null : target.directory().resolve(path);
            if (Files.isSymbolicLink(entry)) {
                if (!Files.exists(entry) || !entry.toRealPath().startsWith(root)) {
                    leaveOut(path, "The link " + entry + " leads nowhere or out of " + root + "; replace it by a copy");
                    return;
                }
                // Made relative, so that the copy never points back into the original.
                Path link = Path.of(".").resolve(folder.relativize(entry.toRealPath()));
                digest.add("link", path, link.toString());
                if (copy != null) {
                    Files.createSymbolicLink(copy, link);
                }
            } else if (!Files.isReadable(entry)) {
                leaveOut(path, "Cannot read " + entry + ": permission denied");
            } else if (Files.isDirectory(entry)) {
                if (copy != null) {
                    Files.createDirectory(copy);
                }
                visit(entry, path + "/");
            } else if (Files.isRegularFile(entry)) {
                // The copy is what gets hashed, so the revision holds even if the original is being edited.
                Path content = copy == null ? entry : Files.copy(entry, copy);
                digest.add(Files.isExecutable(entry) ? "executable" : "file", path, Digests.sha256Hex(content));
            }
        }

        private void leaveOut(String path, @Nullable String problem) {
            digest.add("unusable", path, "");
            if (target != null) {
                target.leaveOut(path, String.valueOf(problem));
            }
        }

        private static List<String> namesIn(Path folder) throws IOException {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.map(entry -> entry.getFileName().toString())
                        .sorted(SlashPaths.KRATIX_ORDER)
                        .toList();
            }
        }
    }
}
