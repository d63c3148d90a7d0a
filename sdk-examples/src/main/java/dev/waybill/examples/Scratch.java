package dev.waybill.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.util.FileUtils;

/** A temporary directory that goes when closed. */
public record Scratch(Path directory) implements AutoCloseable {
    public static Scratch create() throws IOException {
        return new Scratch(Files.createTempDirectory("waybill-example-"));
    }

    @Override
    public void close() throws IOException {
        FileUtils.delete(directory.toFile(), FileUtils.RECURSIVE);
    }
}
