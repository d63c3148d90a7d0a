package dev.waybill.core.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file that one thread of one process holds at a time. The system frees it when the process dies.
 *
 * <p>Closing any descriptor of a file drops the whole process's lock on it, so only the thread whose turn it is may open
 * the file. A turn is a lock on one byte of the directory, which the JVM enforces across class loaders.
 */
public final class LockFile implements Closeable {
    private @Nullable FileChannel turn;
    private @Nullable RandomAccessFile content;

    private LockFile() {}

    /** Makes the file if need be, in a directory that exists. Empty, at once, if another holds it. */
    public static Optional<LockFile> tryAcquire(Path file) throws IOException {
        LockFile lock = new LockFile();
        boolean acquired = false;
        try {
            acquired = lock.take(file.toAbsolutePath());
        } catch (OverlappingFileLockException expected) {
            // Another thread of this JVM has it.
        } finally {
            if (!acquired) {
                lock.close();
            }
        }
        return acquired ? Optional.of(lock) : Optional.empty();
    }

    /** For notes to the next holder. */
    public RandomAccessFile content() {
        return Objects.requireNonNull(content);
    }

    private boolean take(Path file) throws IOException {
        // Windows cannot open a directory, and keeps a lock with the descriptor that took it.
        if (Disk.hasModes(file)) {
            long position = Long.parseLong(Digests.sha256Hex(String.valueOf(file.getFileName())), 0, 15, 16);
            turn = FileChannel.open(file.resolveSibling("."));
            if (turn.tryLock(position, 1, true) == null) {
                return false;
            }
        }
        content = new RandomAccessFile(file.toFile(), "rw");
        return content.getChannel().tryLock() != null;
    }

    @Override
    public void close() throws IOException {
        try {
            if (content != null) {
                content.close();
            }
        } finally {
            if (turn != null) {
                turn.close();
            }
        }
    }
}
