package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** File operations that fail with a {@link WaybillException} naming the file. Modes do not depend on the umask. */
public final class Disk {
    private Disk() {}

    /** Replaces the file in one step, with mode 0644, making its directories. */
    public static void writeAtomically(Path file, byte[] content) {
        write(file, content, "rw-r--r--", false);
    }

    /**
     * Like {@link #writeAtomically}, for what must be remembered: no other user can read the content at any moment, and
     * once this returns it outlasts a loss of power.
     */
    public static void writePrivately(Path file, byte[] content) {
        Path existing = parentOf(file);
        while (!Files.exists(existing)) {
            existing = parentOf(existing);
        }
        write(file, content, "rw-------", true);
        for (Path entry = file.toAbsolutePath(); !entry.equals(existing); entry = parentOf(entry)) {
            sync(parentOf(entry));
        }
    }

    /** Returns once a file's content, or a directory's list of names, is on the disk. An interrupt does not stop it. */
    public static void sync(Path path) {
        if (Files.isDirectory(path) && !hasModes(path)) {
            return; // Windows cannot open a directory.
        }
        StandardOpenOption access = hasModes(path) ? StandardOpenOption.READ : StandardOpenOption.WRITE;
        // A FileChannel would close itself on an interrupt, which is just when a last record gets written.
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path, access)) {
            channel.force(true);
        } catch (IOException e) {
            throw new WaybillException("Cannot write " + path + " to the disk: " + reason(e), e);
        }
    }

    /** Makes the missing directories with mode 0755. */
    public static void createDirectories(Path directory) {
        if (Files.isDirectory(directory)) {
            return;
        }
        createDirectories(parentOf(directory));
        try {
            setMode(Files.createDirectory(directory), "rwxr-xr-x");
        } catch (IOException e) {
            if (!Files.isDirectory(directory)) {
                throw new WaybillException("Cannot make the directory " + directory + ": " + reason(e), e);
            }
        }
    }

    /** Removes a file or a directory with all below it, following no link. A missing one is fine. */
    public static void deleteTree(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : list(path)) {
                deleteTree(entry);
            }
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new WaybillException("Cannot delete " + path + ": " + reason(e), e);
        }
    }

    /** A directory's entries, sorted by the bytes of their names. */
    public static List<Path> list(Path directory) {
        TreeMap<String, Path> entries = new TreeMap<>(SlashPaths.KRATIX_ORDER);
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path entry : stream) {
                String name = entry.getFileName().toString();
                // Under a C locale the JVM turns every byte outside ASCII into this character.
                if (name.indexOf('\uFFFD') >= 0) {
                    throw unencodable(entry.toString());
                }
                entries.put(name, entry);
            }
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
        return new ArrayList<>(entries.values());
    }

    /** The place for a file below a directory, refusing a path or a link on the way that leads out of it. */
    public static Path resolveInside(Path directory, String path) {
        try {
            Path file = directory.resolve(SlashPaths.requireSafeFile(path));
            Path existing = parentOf(file);
            while (!Files.exists(existing)) {
                existing = parentOf(existing);
            }
            if (Files.exists(directory) && !existing.toRealPath().startsWith(directory.toRealPath())) {
                throw new InvalidInputException(
                        "The file path " + Text.quote(path) + " leaves " + directory + " through a link");
            }
            return file;
        } catch (InvalidPathException e) {
            throw unencodable(path);
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }

    public static InvalidInputException unreadable(Path path, IOException cause) {
        return new InvalidInputException("Cannot read " + path + ": " + reason(cause), cause);
    }

    public static InvalidInputException unencodable(String path) {
        return new InvalidInputException("The file name " + Text.quote(path)
                + " does not fit this system's encoding; use UTF-8 names and set LANG=C.UTF-8");
    }

    private static void write(Path file, byte[] content, String mode, boolean durably) {
        Path directory = parentOf(file);
        createDirectories(directory);
        // Files.createTempFile would seed a SecureRandom, which a short-lived pipeline notices.
        Path temporary = directory.resolve(
                ".waybill-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try {
            if (hasModes(temporary)) {
                Files.createFile(
                        temporary, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode)));
            }
            try {
                setMode(Files.write(temporary, content), mode);
                if (durably) {
                    sync(temporary);
                }
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException | WaybillException e) {
                Files.deleteIfExists(temporary);
                throw e;
            }
        } catch (IOException e) {
            throw new WaybillException("Cannot write " + file + ": " + reason(e), e);
        }
    }

    private static void setMode(Path path, String mode) throws IOException {
        if (hasModes(path)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
        }
    }

    static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static Path parentOf(Path path) {
        Path parent = path.toAbsolutePath().getParent();
        if (parent == null) {
            throw new InvalidInputException(path + " is in no directory");
        }
        return parent;
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "it does not exist";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof NotDirectoryException || e instanceof FileAlreadyExistsException) {
            return "a file is where a directory should be";
        }
        return String.valueOf(e.getMessage());
    }
}
