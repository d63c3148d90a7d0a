package dev.waybill.gitstate.internal.source;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Links;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.GitException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.jgit.errors.MissingObjectException;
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

    // What a look at the tree may hold in memory: entries for each that a checkout may have, and one file's bytes.
    private static final int MOST_LISTED_FOR_EACH = 3;
    private static final int MOST_BYTES_READ = 32 << 20;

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
        write(subtree(rootTree, directory), path -> true, "Name a directory, or raise %s"::formatted);
    }

    /** Writes only the part that is chosen from a look at the tree, and holds only that to the limits. */
    void write(ObjectId rootTree, Function<TreeView, TreeView.Part> choice) throws IOException {
        View view = new View(rootTree);
        TreeView.Part part = choice.apply(view);
        view.submodules.stream()
                .filter(part.paths()::contains)
                .forEach(path -> target.leaveOut(
                        path,
                        cannot(Text.quote(path) + " is a submodule, which is not fetched. Replace it by a copy")));
        Set<String> wanted = new HashSet<>(part.paths());
        for (String path : part.paths()) {
            for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
                wanted.add(path.substring(0, slash));
            }
        }
        write(rootTree, wanted::contains, limit -> part.remedy());
    }

    /** {@code remedy} is given the name of the limit that is exceeded. */
    private void write(ObjectId tree, Predicate<String> wanted, UnaryOperator<String> remedy) throws IOException {
        Path root = target.directory().toRealPath();
        Map<Path, Entry> links = new LinkedHashMap<>();
        List<Entry> entries = list(tree, root, wanted, remedy);
        supply.ensure(entries.stream().map(Entry::id).collect(Collectors.toSet()));
        requireWithinLimit(entries, remedy);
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

    private List<Entry> list(ObjectId tree, Path root, Predicate<String> wanted, UnaryOperator<String> remedy)
            throws IOException {
        List<Entry> entries = new ArrayList<>();
        long count = 0;
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(tree);
            while (walk.next()) {
                String path = walk.getPathString();
                if (!wanted.test(path)) {
                    continue;
                }
                if (++count > rules.maxFiles()) {
                    throw refused("it has more than " + rules.maxFiles() + " files. " + remedy.apply("maxFiles"));
                }
                if (walk.getNameString().equals(".terraform")) {
                    continue;
                }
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

    private void requireWithinLimit(List<Entry> entries, UnaryOperator<String> remedy) throws IOException {
        long bytes = 0;
        for (Entry entry : entries) {
            bytes += reader.getObjectSize(entry.id(), Constants.OBJ_BLOB);
            if (bytes > rules.maxBytes()) {
                throw refused("it has more than " + rules.maxBytes() + " bytes. " + remedy.apply("maxBytes"));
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

    /** It remembers the ids of what it has listed. */
    private final class View implements TreeView {
        private final Map<String, ObjectId> directories = new HashMap<>();
        private final Map<String, ObjectId> files = new HashMap<>();
        private final Set<String> submodules = new HashSet<>();

        View(ObjectId rootTree) {
            directories.put(".", rootTree);
        }

        @Override
        public Map<String, Kind> list(String directory) {
            Map<String, Kind> entries = new TreeMap<>();
            ObjectId tree = directories.get(directory);
            if (tree == null) {
                return entries;
            }
            try (TreeWalk walk = new TreeWalk(reader)) {
                walk.addTree(tree);
                while (walk.next()) {
                    String name = walk.getNameString();
                    if (walk.getFileMode().equals(FileMode.GITLINK)) {
                        submodules.add(TreeView.child(directory, name));
                        entries.put(name, Kind.LINK);
                    } else if (!name.equals(".terraform")) {
                        (walk.isSubtree() ? directories : files)
                                .put(TreeView.child(directory, name), walk.getObjectId(0));
                        entries.put(name, kindAt(walk));
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (directories.size() + files.size() > MOST_LISTED_FOR_EACH * (long) rules.maxFiles()) {
                throw refused("a path that Terraform works out could lead to any of over " + rules.maxFiles()
                        + " files. Write it out, or give the store a repository of its own");
            }
            return entries;
        }

        private Kind kindAt(TreeWalk walk) throws IOException {
            if (walk.isSubtree() || walk.getFileMode().equals(FileMode.SYMLINK)) {
                return walk.isSubtree() ? Kind.DIRECTORY : Kind.LINK;
            }
            try {
                return reader.getObjectSize(walk.getObjectId(0), Constants.OBJ_BLOB) < LARGE_BYTES
                        ? Kind.FILE
                        : Kind.LARGE_FILE;
            } catch (MissingObjectException leftOutForItsSize) {
                return Kind.LARGE_FILE;
            }
        }

        @Override
        public byte[] read(String path) {
            if (submodules.contains(path)) {
                return "/".getBytes(UTF_8);
            }
            ObjectId id = Objects.requireNonNull(files.get(path));
            try {
                supply.ensure(Set.of(id));
                if (reader.getObjectSize(id, Constants.OBJ_BLOB) > MOST_BYTES_READ) {
                    throw refused(Text.quote(path) + " has more than " + MOST_BYTES_READ + " bytes. Split it");
                }
                return reader.open(id).getCachedBytes(MOST_BYTES_READ);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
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
