package dev.waybill.core.internal;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shows which temporary directories are in use. Their names hold a tag, and while any is open this process locks a file
 * with the same tag. The system frees the lock when the process dies, and unlike a process id it means the same in every
 * container that shares the directory. Thread-safe.
 */
final class TempOwner {
    private static final Pattern LOCK_NAME = Pattern.compile("waybill-(\\d+_\\d+_\\p{XDigit}+)\\.lock");

    /** The same under every class loader. Opening a lock file of one's own process, and closing it, would free it. */
    private static final String PROCESS = ProcessHandle.current().pid() + "_"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .map(Instant::toEpochMilli)
                    .orElse(0L) + "_";

    private final Path root;
    private String tag = "";
    private @Nullable RandomAccessFile lock;
    private int directories;
    private volatile boolean swept;

    TempOwner(Path root) {
        this.root = root;
    }

    synchronized Path create(String prefix) throws IOException {
        if (!swept) {
            sweep();
        }
        directories++;
        try {
            if (lock == null) {
                tag = PROCESS + Long.toHexString(ThreadLocalRandom.current().nextLong());
                lock = new RandomAccessFile(Files.createFile(lockFile()).toFile(), "rw");
                claim(lock);
            }
            return Files.createTempDirectory(root, prefix + tag + "-");
        } catch (IOException e) {
            release();
            throw e;
        }
    }

    /** A lock file counts once it is not empty, so none is swept before it is held, or where locks do not work. */
    private static void claim(RandomAccessFile file) {
        try {
            if (file.getChannel().tryLock() != null) {
                file.write('\n');
            }
        } catch (IOException e) {
            // The directories work all the same.
        }
    }

    synchronized void release() {
        if (--directories == 0 && lock != null) {
            RandomAccessFile held = lock;
            lock = null;
            try {
                held.close();
                Files.deleteIfExists(lockFile());
            } catch (IOException e) {
                throw new WaybillException("Cannot delete " + lockFile() + ": " + e, e);
            }
        }
    }

    void sweep() {
        swept = true;
        List<String> names = List.of(Objects.requireNonNullElse(root.toFile().list(), new String[0]));
        for (String name : names) {
            Matcher lockName = LOCK_NAME.matcher(name);
            if (lockName.matches() && !lockName.group(1).startsWith(PROCESS)) {
                sweepIfDead(root.resolve(name), lockName.group(1) + "-", names);
            }
        }
    }

    /** One at a time, since closing a second channel to the file would free the first one's lock. */
    private synchronized void sweepIfDead(Path lockFile, String deadTag, List<String> names) {
        try {
            if (!Files.isRegularFile(lockFile, LinkOption.NOFOLLOW_LINKS) || Files.size(lockFile) == 0) {
                return;
            }
            try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE)) {
                if (channel.tryLock() == null) {
                    return;
                }
                for (String name : names) {
                    if (name.contains(deadTag)
                            && Files.getOwner(root.resolve(name), LinkOption.NOFOLLOW_LINKS)
                                    .equals(Files.getOwner(lockFile))) {
                        Disk.deleteTree(root.resolve(name));
                    }
                }
                Files.delete(lockFile);
            }
        } catch (IOException | WaybillException | OverlappingFileLockException e) {
            // It is another user's, or another sweep has it. What is left is tried again by the next.
        }
    }

    private Path lockFile() {
        return root.resolve("waybill-" + tag + ".lock");
    }
}
