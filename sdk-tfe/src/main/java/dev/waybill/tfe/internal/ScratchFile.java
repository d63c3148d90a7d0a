package dev.waybill.tfe.internal;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary file that only its owner can read, and that goes when closed. */
public final class ScratchFile implements AutoCloseable {
    private final Path path;

    /** Creates it in the JVM's temporary directory. */
    public ScratchFile() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** Creates it in the given directory, from where it can be moved into place atomically. */
    public ScratchFile(Path directory) {
        try {
            this.path = Files.createTempFile(directory, ".waybill-", ".tmp");
        } catch (IOException failure) {
            throw new WaybillException(
                    "Cannot create a file in " + directory + ": " + failure + ". Check that it exists and is writable.",
                    failure);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        Disk.deleteTree(path);
    }
}
