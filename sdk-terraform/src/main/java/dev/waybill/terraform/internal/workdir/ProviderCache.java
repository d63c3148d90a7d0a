package dev.waybill.terraform.internal.workdir;

import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Providers downloaded once for all units.
 *
 * <p>Terraform's own cache is unsafe when shared, since it unpacks in place while others read. So each {@code init}
 * gets a private cache of links to the shared packages, and what it downloads is moved to the shared directory
 * afterwards by an atomic rename. A shared package is therefore always whole and never rewritten, with no lock.
 */
public record ProviderCache(Path shared) {
    /** Host, namespace, type, version and platform. */
    private static final int PACKAGE_DEPTH = 5;

    /** Fills a private cache with links, and returns the environment that makes {@code init} use it. */
    public Map<String, String> lend(Path view) throws IOException {
        Disk.deleteTree(view);
        Files.createDirectories(view);
        for (Path name : packagesIn(shared)) {
            Files.createDirectories(view.resolve(name).getParent());
            Files.createSymbolicLink(view.resolve(name), shared.resolve(name));
        }
        return Map.of(
                "TF_PLUGIN_CACHE_DIR",
                view.toString(),
                // Without this, a module that has no lock file downloads each provider again, through the link.
                "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE",
                "true");
    }

    /** Shares what a successful {@code init} downloaded, leaving links in its place. */
    public void collect(Path view) throws IOException {
        for (Path name : packagesIn(view)) {
            Path downloaded = view.resolve(name);
            Path target = shared.resolve(name);
            Files.createDirectories(target.getParent());
            try {
                Files.move(downloaded, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                if (!Files.isDirectory(target)) {
                    throw e;
                }
                Disk.deleteTree(downloaded); // Another unit shared the same package first.
            }
            Files.createSymbolicLink(downloaded, target);
        }
    }

    private static List<Path> packagesIn(Path cache) throws IOException {
        if (!Files.isDirectory(cache)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(cache, PACKAGE_DEPTH)) {
            return paths.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .map(cache::relativize)
                    .filter(name -> name.getNameCount() == PACKAGE_DEPTH)
                    .toList();
        }
    }
}
