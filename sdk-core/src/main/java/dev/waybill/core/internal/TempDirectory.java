package dev.waybill.core.internal;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A directory that only its owner can read, and that goes with all its content when closed. If its JVM is killed first,
 * a later one deletes it, so it must never hold the only copy of anything.
 */
public final class TempDirectory implements AutoCloseable {
    private static final TempOwner OWNER = new TempOwner(Path.of(System.getProperty("java.io.tmpdir")));

    private final Path path;
    private final AtomicBoolean open = new AtomicBoolean(true);

    private TempDirectory(Path path) {
        this.path = path;
    }

    /** Creates one in the JVM's temporary directory, with a name that starts with the prefix. */
    public static TempDirectory create(String prefix) {
        try {
            return new TempDirectory(OWNER.create(prefix));
        } catch (IOException e) {
            throw new WaybillException(
                    "Cannot make a temporary directory: " + e + ". Point java.io.tmpdir to a writable place.", e);
        }
    }

    /** Deletes those of killed JVMs, as the first {@link #create} does too. It never fails. */
    public static void sweep() {
        OWNER.sweep();
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        Disk.deleteTree(path);
        if (open.getAndSet(false)) {
            OWNER.release();
        }
    }
}
