package dev.waybill.kubernetes.internal.runner;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files of a pod's home and temporary directories at one moment. No later pod has what was written there since. */
record ScratchFiles(List<Path> directories, Map<Path, FileTime> files) {
    static ScratchFiles of(Map<String, String> environment) throws IOException {
        return read(List.of(
                Path.of("/tmp"),
                Path.of("/var/tmp"),
                Path.of(environment.getOrDefault("TMPDIR", "/tmp")),
                Path.of(environment.getOrDefault("HOME", "/tmp"))));
    }

    boolean haveChanged() throws IOException {
        return !read(directories).files.equals(files);
    }

    private static ScratchFiles read(List<Path> directories) throws IOException {
        Map<Path, FileTime> files = new HashMap<>();
        for (Path directory : directories) {
            if (directory.isAbsolute() && Files.isDirectory(directory)) {
                collect(directory.toRealPath(), files);
            }
        }
        return new ScratchFiles(directories, files);
    }

    /** Leaves out the volumes that are mounted below the directory, which may be large and shared. */
    private static void collect(Path top, Map<Path, FileTime> files) throws IOException {
        Object device = Files.getAttribute(top, "unix:dev");
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
                    throws IOException {
                return Files.getAttribute(directory, "unix:dev").equals(device)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                // A provider that is killed leaves its socket behind.
                if (!attributes.isOther()) {
                    files.put(file, attributes.lastModifiedTime());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException notOurs) {
                return FileVisitResult.CONTINUE;
            }
        });
    }
}
