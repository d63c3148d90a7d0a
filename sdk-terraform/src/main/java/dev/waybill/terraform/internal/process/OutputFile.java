package dev.waybill.terraform.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A child's output, read as it grows. It is a file and not a pipe because Terraform dies, lock held and state unsaved,
 * when it writes to a pipe whose reader was killed.
 */
public final class OutputFile implements Closeable {
    /** A longer line is a value, and not progress. It would be copied several times on its way to a listener. */
    private static final int LONGEST_LINE = 4 << 20;

    /** How Terraform acknowledges a signal. The same words from a provisioner would come after its address. */
    private static final String SIGNALLED = "\"@message\":\"\\nInterrupt received.";

    private final Path path;
    private final InputStream in;
    private final @Nullable Consumer<String> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[16 * 1024];

    private boolean signalled;

    private OutputFile(Path directory, @Nullable Consumer<String> lines) throws IOException {
        this.path = Files.createTempFile(directory, "output", null);
        this.in = new FileInputStream(path.toFile()); // A channel would close itself on an interrupt.
        this.lines = lines;
    }

    /** Output that is handed on line by line while the child runs. The directory must be private. */
    public static OutputFile ofLines(Path directory, Consumer<String> lines) throws IOException {
        return new OutputFile(directory, lines);
    }

    /** Output that stays on the disk, to be read from {@link #content()} once the child has ended. */
    public static OutputFile whole(Path directory) throws IOException {
        return new OutputFile(directory, null);
    }

    public InputStream content() {
        return in;
    }

    /** Whether {@link #content()} has nothing more. */
    public boolean isEmpty() {
        try {
            return in.available() == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean acknowledgesSignal() {
        return signalled;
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
        if (lines == null) {
            return;
        }
        for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    append(start, i);
                    endLine();
                    start = i + 1;
                }
            }
            append(start, count);
        }
    }

    void readToEnd() throws IOException {
        read();
        if (line.size() > 0) {
            endLine();
        }
    }

    private void append(int start, int end) {
        if (line.size() <= LONGEST_LINE) {
            line.write(buffer, start, end - start);
        }
    }

    private void endLine() {
        // Cut short, a line could show the beginning of a secret.
        String text = line.size() > LONGEST_LINE ? "(A line of over 4 MiB is left out.)" : line.toString(UTF_8);
        line.reset();
        signalled |= text.contains(SIGNALLED);
        requireNonNull(lines).accept(text);
    }

    @Override
    public void close() throws IOException {
        in.close();
        unlink();
    }
}
