package dev.waybill.core.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds the files that may hold Kubernetes objects. */
public final class ManifestFiles {
    private ManifestFiles() {}

    /** A file itself, or the YAML and JSON files below a directory that are not hidden, in order of path. */
    public static List<Path> in(Path fileOrDirectory) {
        if (!Files.isDirectory(fileOrDirectory)) {
            return List.of(fileOrDirectory);
        }
        List<Path> files = new ArrayList<>();
        for (Path entry : Disk.list(fileOrDirectory)) {
            String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
            boolean wanted = Files.isDirectory(entry)
                    ? !Files.isSymbolicLink(entry)
                    : name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json");
            if (wanted && !name.startsWith(".")) {
                files.addAll(in(entry));
            }
        }
        return files;
    }
}
