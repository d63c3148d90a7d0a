package dev.waybill.terraform.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A child's output, read as it grows. It is a file and not a pipe because Terraform dies, lock held and state unsaved,
 * when it writes to a pipe whose reader was killed.
 */
final class OutputFile implements Closeable {
    private final Path path;
    private final InputStream in;
    private final Consumer<String> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[16 * 1024];

    OutputFile(Path directory, Consumer<String> lines) throws IOException {
        this.path = Files.createTempFile(directory, "output", null);
        this.in = new FileInputStream(path.toFile()); // A channel would close itself on an interrupt.
        this.lines = lines;
    }

    ProcessBuilder.Redirect redirect() {
        return ProcessBuilder.Redirect.appendTo(path.toFile());
    }

    /** Once the child has the file open it needs no name, and without one no crash can leave it behind. */
    void unlink() throws IOException {
        Files.deleteIfExists(path);
    }

    /** Hands on the complete lines written since the last call. */
    void read() throws IOException {
        for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    line.write(buffer, start, i - start);
                    endLine();
                    start = i + 1;
                }
            }
            line.write(buffer, start, count - start);
        }
    }

    void readToEnd() throws IOException {
        read();
        if (line.size() > 0) {
            endLine();
        }
    }

    private void endLine() {
        String text = line.toString(UTF_8);
        line.reset();
        lines.accept(text);
    }

    @Override
    public void close() throws IOException {
        in.close();
        unlink();
    }
}
