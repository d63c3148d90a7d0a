package dev.waybill.core.internal;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory that only its owner can read, and that goes with all its content when closed. */
public record TempDirectory(Path path) implements AutoCloseable {
    /** Creates one in the JVM's temporary directory, with a name that starts with the prefix. */
    public static TempDirectory create(String prefix) {
        try {
            return new TempDirectory(Files.createTempDirectory(prefix));
        } catch (IOException e) {
            throw new WaybillException(
                    "Cannot make a temporary directory: " + e + ". Point java.io.tmpdir to a writable place.", e);
        }
    }

    @Override
    public void close() {
        Disk.deleteTree(path);
    }
}
