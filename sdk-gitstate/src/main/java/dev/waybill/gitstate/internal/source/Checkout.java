package dev.waybill.gitstate.internal.source;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Links;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.util.FS;

/**
 * Writes a Git tree into an empty directory. A tree can hold what Git itself would never make, such as a name of
 * {@code ..} or a link and a directory of one name. So every path is checked before the first write, nothing is
 * overwritten, and links are made last, when there is nothing left to write through them.
 */
public final class Checkout {
    private static final int MAX_LINK_BYTES = 4096;

    /** Sees to it that the reader has these files. */
    interface Supply {
        void ensure(Set<ObjectId> files) throws IOException;
    }

    private final ObjectReader reader;
    private final Supply supply;
    private final String origin;
    private final Rules rules;
    private final Source.Target target;

    Checkout(ObjectReader reader, Supply supply, String origin, Rules rules, Source.Target target) {
        this.target = target;
        this.reader = reader;
        this.supply = supply;
        this.origin = origin;
        this.rules = rules;
    }

    void write(ObjectId rootTree, String directory) throws IOException {
        Path root = target.directory().toRealPath();
        Map<Path, Entry> links = new LinkedHashMap<>();
        List<Entry> entries = list(subtree(rootTree, directory), root);
        supply.ensure(entries.stream().map(Entry::id).collect(Collectors.toSet()));
        requireWithinLimit(entries);
        try {
            for (Entry entry : entries) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException();
                }
                Path file = root.resolve(entry.path());
                Files.createDirectories(file.getParent());
                if (!entry.mode().equals(FileMode.SYMLINK)) {
                    writeFile(entry, file);
                } else if (links.put(file, entry) != null) {
                    throw new FileAlreadyExistsException(file.toString());
                }
            }
            writeLinks(links, root);
        } catch (FileAlreadyExistsException e) {
            throw refused("two entries, or an entry and a file already there, share the path "
                    + Text.quote(String.valueOf(e.getFile())));
        }
    }

    private ObjectId subtree(ObjectId rootTree, String directory) throws IOException {
        if (directory.equals(".")) {
            return rootTree;
        }
        try (TreeWalk found = TreeWalk.forPath(reader, directory, rootTree)) {
            if (found == null || !found.isSubtree()) {
                throw API.gitException(
                        GitException.Reason.REVISION_NOT_FOUND,
                        origin + " has no directory " + Text.quote(directory) + ". Check the path and the ref.",
                        null);
            }
            return found.getObjectId(0);
        }
    }

    private List<Entry> list(ObjectId tree, Path root) throws IOException {
        List<Entry> entries = new ArrayList<>();
        long count = 0;
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(tree);
            while (walk.next()) {
                if (++count > rules.maxFiles()) {
                    throw refused(
                            "it has more than " + rules.maxFiles() + " files. Name a directory, or raise maxFiles");
                }
                if (walk.getNameString().equals(".terraform")) {
                    continue;
                }
                String path = walk.getPathString();
                try {
                    Disk.resolveInside(root, path);
                } catch (InvalidInputException unfit) {
                    target.leaveOut(path, String.valueOf(unfit.getMessage()));
                    continue;
                }
                if (walk.isSubtree()) {
                    walk.enterSubtree();
                } else if (!walk.getFileMode().equals(FileMode.GITLINK)) {
                    entries.add(new Entry(path, walk.getFileMode(), walk.getObjectId(0)));
                } else if (!rules.skipSubmodules()) {
                    target.leaveOut(
                            path,
                            cannot(Text.quote(path)
                                    + " is a submodule, which is not fetched. Set skipSubmodules if it is not needed"));
                }
            }
        }
        return entries;
    }

    private void requireWithinLimit(List<Entry> entries) throws IOException {
        long bytes = 0;
        for (Entry entry : entries) {
            bytes += reader.getObjectSize(entry.id(), Constants.OBJ_BLOB);
            if (bytes > rules.maxBytes()) {
                throw refused("it has more than " + rules.maxBytes() + " bytes. Name a directory, or raise maxBytes");
            }
        }
    }

    private void writeFile(Entry entry, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            reader.open(entry.id()).copyTo(out);
        }
        if (entry.mode().equals(FileMode.EXECUTABLE_FILE)) {
            FS.DETECTED.setExecute(file.toFile(), true);
        }
    }

    private void writeLinks(Map<Path, Entry> links, Path root) throws IOException {
        Map<Path, String> destinations = new LinkedHashMap<>();
        for (Map.Entry<Path, Entry> link : links.entrySet()) {
            ObjectId id = link.getValue().id();
            boolean fits = reader.getObjectSize(id, Constants.OBJ_BLOB) <= MAX_LINK_BYTES;
            destinations.put(
                    link.getKey(), fits ? new String(reader.open(id).getCachedBytes(MAX_LINK_BYTES), UTF_8) : "");
        }
        for (Path link : Links.createInside(root, destinations)) {
            String path = root.relativize(link).toString();
            target.leaveOut(
                    path,
                    cannot("the link " + Text.quote(path) + " leads nowhere or out of the checkout."
                            + " Replace it by a copy, or check out a directory that holds its target"));
        }
    }

    private InvalidInputException refused(String problem) {
        return new InvalidInputException(cannot(problem));
    }

    private String cannot(String problem) {
        return "Cannot check out " + origin + ": " + problem + ".";
    }

    public record Rules(int maxFiles, long maxBytes, boolean skipSubmodules) {
        public Rules {
            if (maxFiles < 1 || maxBytes < 1) {
                throw new InvalidInputException("The limits of a Git checkout must be above zero.");
            }
        }
    }

    private record Entry(String path, FileMode mode, ObjectId id) {}
}
