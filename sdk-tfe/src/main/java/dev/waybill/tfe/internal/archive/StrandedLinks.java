package dev.waybill.tfe.internal.archive;

import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the links that work on the disk and would lead nowhere once uploaded, since the ignore rules keep their way back. */
public final class StrandedLinks {
    private final Path root;
    private final IgnoreRules rules;

    private StrandedLinks(Path root, IgnoreRules rules) {
        this.root = root;
        this.rules = rules;
    }

    /** Each link's problem, by its path from the top of the directory. */
    public static Map<String, String> in(Path directory, IgnoreRules rules) {
        try {
            return new StrandedLinks(directory.toRealPath(), rules).find();
        } catch (IOException e) {
            throw Disk.unreadable(directory, e);
        }
    }

    private Map<String, String> find() throws IOException {
        Map<String, String> problems = new TreeMap<>();
        try (Stream<Path> entries = Files.walk(root)) {
            for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
                // The rules themselves have been read by then.
                if (Files.exists(link) && isPacked(link) && !link.endsWith(IgnoreRules.FILE) && !arrives(link)) {
                    problems.put(
                            nameOf(link),
                            "The link " + Text.quote(nameOf(link)) + " leads to what " + IgnoreRules.FILE
                                    + " keeps from being uploaded. Upload its target, or ignore the link too.");
                }
            }
        }
        return problems;
    }

    /** For a link that resolves, and so is part of no loop. One that leaves the root is copied or refused. */
    private boolean arrives(Path link) throws IOException {
        Path target = Files.readSymbolicLink(link);
        if (target.isAbsolute()) {
            return true;
        }
        Path reached = link.resolveSibling(".").toRealPath();
        for (Path step : target) {
            Path next = reached.resolve(step);
            if (Files.isSymbolicLink(next) && next.startsWith(root) && !(isPacked(next) && arrives(next))) {
                return false;
            }
            reached = next.toRealPath();
        }
        if (!reached.startsWith(root)) {
            return true;
        }
        try (Stream<Path> content = Files.walk(reached)) {
            return content.anyMatch(this::isPacked);
        }
    }

    private boolean isPacked(Path entry) {
        String name = nameOf(entry);
        return !rules.excludes(name)
                && !(Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && rules.excludes(name + "/"));
    }

    private String nameOf(Path entry) {
        return root.relativize(entry).toString().replace(root.getFileSystem().getSeparator(), "/");
    }
}
