package dev.waybill.testkit.internal.tfe.execution;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.model.Timeline;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The log of a plan or apply, framed by STX and ETX. Thread-safe. */
public final class Log {
    private static final int STX = 2;
    private static final int ETX = 3;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean ended;

    /** The three lines that open every log, and that the CLI skips in an apply's. */
    public synchronized void begin(String terraformVersion) {
        bytes.write(STX);
        line("Terraform v" + terraformVersion + "\non linux_amd64\nInitializing plugins and modules...");
    }

    synchronized void line(String text) {
        if (!ended) {
            bytes.writeBytes((text + "\n").getBytes(UTF_8));
        }
    }

    /** A line of Terraform's machine-readable output, or just its message if the log is not structured. */
    void event(boolean structured, Instant time, String type, String message, Map<String, @Nullable Object> details) {
        Map<String, @Nullable Object> event = object(
                "@level",
                type.equals("diagnostic") ? "error" : "info",
                "@message",
                message,
                "@module",
                "terraform.ui",
                "@timestamp",
                Timeline.stamp(time),
                "type",
                type);
        event.putAll(details);
        line(structured ? Value.of(event).toJson() : message);
    }

    public void error(boolean structured, Instant time, String summary) {
        event(
                structured,
                time,
                "diagnostic",
                "Error: " + summary,
                object("diagnostic", object("severity", "error", "summary", summary, "detail", "")));
    }

    public synchronized void end() {
        if (!ended && bytes.size() > 0) {
            bytes.write(ETX);
        }
        ended = true;
    }

    public synchronized byte[] read(int offset, int limit) {
        int from = Math.min(offset, bytes.size());
        return Arrays.copyOfRange(bytes.toByteArray(), from, (int) Math.min(bytes.size(), (long) from + limit));
    }
}
