package dev.waybill.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Relative paths and their bytes. Immutable and thread-safe.
 *
 * <p>Paths use {@code /}, and none is absolute or has a {@code ..} or {@code .git} segment, so a set can be written
 * anywhere without leaving its directory. Only bytes travel: no file modes and no empty directories.
 */
public final class FileSet {
    private final NavigableMap<String, byte[]> files;
    private final List<String> paths;

    private FileSet(NavigableMap<String, byte[]> files) {
        this.files = files;
        this.paths = List.copyOf(files.keySet());
    }

    /** A set with no files. */
    public static FileSet empty() {
        return builder().build();
    }

    /** Starts with no files and the default limits. */
    public static Builder builder() {
        return new Builder();
    }

    /** Everything below a directory, as {@link Builder#addDirectory} reads it, within the default limits. */
    public static FileSet read(Path directory) {
        return builder().addDirectory(directory).build();
    }

    /** In Kratix's order: depth first, with the names of each directory sorted by their bytes. */
    public List<String> paths() {
        return paths;
    }

    /** Whether a file has this path, spelled as {@link #paths} does. */
    public boolean contains(String path) {
        return files.containsKey(path);
    }

    /**
     * A copy of a file's content.
     *
     * @throws InvalidInputException if there is no such file
     */
    public byte[] bytes(String path) {
        byte[] content = files.get(path);
        if (content == null) {
            throw new InvalidInputException("There is no file " + Text.quote(path) + " in " + this);
        }
        return content.clone();
    }

    /** Like {@link #bytes}, decoded as UTF-8. */
    public String text(String path) {
        return new String(bytes(path), UTF_8);
    }

    /** The number of files. */
    public int size() {
        return files.size();
    }

    /** Whether there is no file, not even an empty one. */
    public boolean isEmpty() {
        return files.isEmpty();
    }

    /** The sum of the files' lengths. */
    public long totalBytes() {
        long total = 0;
        for (byte[] content : files.values()) {
            total += content.length;
        }
        return total;
    }

    /** The files whose path passes the test. */
    public FileSet filter(Predicate<String> pathTest) {
        NavigableMap<String, byte[]> kept = new TreeMap<>(files);
        kept.keySet().removeIf(pathTest.negate());
        return new FileSet(kept);
    }

    /** Writes each file atomically with mode 0644, making directories with 0755. Other files there are left alone. */
    public void writeTo(Path directory) {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Disk.writeAtomically(Disk.resolveInside(directory, file.getKey()), file.getValue());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSet set
                && paths.equals(set.paths)
                && Arrays.deepEquals(
                        files.values().toArray(), set.files.values().toArray());
    }

    @Override
    public int hashCode() {
        return paths.hashCode();
    }

    /** The first few paths, and never any content. */
    @Override
    public String toString() {
        return size() <= 10 ? paths.toString() : paths.subList(0, 10) + " and " + (size() - 10) + " more";
    }

    /**
     * Collects files. Not thread-safe. Each method throws an {@link InvalidInputException} at once for a path that is
     * unsafe, repeated or both a file and a directory, and for a file that passes a limit.
     */
    public static final class Builder {
        private final NavigableMap<String, byte[]> files = new TreeMap<>(SlashPaths.KRATIX_ORDER);
        private int maxFiles = 100_000;
        private long maxBytes = 256L << 20;
        private long totalBytes;

        private Builder() {}

        /** The most files that later calls may bring the set to. 100,000 by default. */
        public Builder maxFiles(int maxFiles) {
            this.maxFiles = maxFiles;
            return this;
        }

        /** The most bytes that later calls may bring the set to. 256 MiB by default. */
        public Builder maxBytes(long maxBytes) {
            this.maxBytes = maxBytes;
            return this;
        }

        /** Adds text as UTF-8. */
        public Builder add(String path, String text) {
            return put(path, text.getBytes(UTF_8));
        }

        /** Adds a copy of the bytes. {@code ./a} and {@code a//b} are tidied to {@code a} and {@code a/b}. */
        public Builder add(String path, byte[] content) {
            return put(path, content.clone());
        }

        /** Adds every file of another set, under the same paths. */
        public Builder addAll(FileSet other) {
            for (Map.Entry<String, byte[]> file : other.files.entrySet()) {
                put(file.getKey(), file.getValue());
            }
            return this;
        }

        /**
         * Adds every file below a directory. A link to a file inside it gives that file's bytes; any other link is
         * refused.
         */
        public Builder addDirectory(Path directory) {
            try {
                addBelow(directory.toRealPath(), directory, "");
            } catch (IOException e) {
                throw Disk.unreadable(directory, e);
            }
            return this;
        }

        /** The builder can go on being used. */
        public FileSet build() {
            return new FileSet(new TreeMap<>(files));
        }

        private void addBelow(Path root, Path directory, String prefix) throws IOException {
            for (Path entry : Disk.list(directory)) {
                String path = prefix + entry.getFileName();
                boolean link = Files.isSymbolicLink(entry);
                if (!link && Files.isDirectory(entry)) {
                    addBelow(root, entry, path + "/");
                } else if (Files.isRegularFile(entry)
                        && (!link || entry.toRealPath().startsWith(root))) {
                    requireRoomFor(path, Files.size(entry));
                    put(path, Files.readAllBytes(entry));
                } else {
                    throw new InvalidInputException(entry + " is neither a file nor a link to a file inside " + root
                            + "; replace it by a copy");
                }
            }
        }

        private Builder put(String given, byte[] content) {
            String path = SlashPaths.requireSafeFile(given);
            // A directory's files sort straight after its own name, so only the neighbours can clash.
            String before = files.floorKey(path);
            String after = files.higherKey(path);
            if (path.equals(before)) {
                throw new InvalidInputException("The file " + Text.quote(path) + " is added twice; rename one");
            }
            boolean belowAFile = before != null && path.startsWith(before + "/");
            if (belowAFile || (after != null && after.startsWith(path + "/"))) {
                String clash = belowAFile && before != null ? before : path;
                throw new InvalidInputException(
                        Text.quote(clash) + " would be both a file and a directory; rename one");
            }
            requireRoomFor(path, content.length);
            files.put(path, content);
            totalBytes += content.length;
            return this;
        }

        private void requireRoomFor(String path, long length) {
            if (files.size() >= maxFiles || length > maxBytes - totalBytes) {
                throw new InvalidInputException(
                        "The file " + Text.quote(path) + " takes its set past the limit of " + maxFiles + " files or "
                                + maxBytes + " bytes; raise maxFiles or maxBytes on FileSet.builder()");
            }
        }
    }
}
