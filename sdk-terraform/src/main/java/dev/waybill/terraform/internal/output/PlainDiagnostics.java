package dev.waybill.terraform.internal.output;

import dev.waybill.terraform.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks diagnostics out of Terraform's output for people, which is all there is from {@code init} and from workspaces
 * without structured run output. With colour each is drawn in a frame; without, it runs until the next one.
 */
final class PlainDiagnostics {
    private static final String FRAME_TOP = "╷";
    private static final String FRAME_SIDE = "│";
    private static final String FRAME_BOTTOM = "╵";
    private static final Pattern HEADLINE = Pattern.compile("(Error|Warning): (.*)");
    private static final Pattern ADDRESS = Pattern.compile("  with (.+),");
    private static final Pattern LOCATION = Pattern.compile("  on (.+?) line (\\d{1,9})\\b.*");

    private final Consumer<Diagnostic> sink;
    private final List<String> lines = new ArrayList<>();

    PlainDiagnostics(Consumer<Diagnostic> sink) {
        this.sink = sink;
    }

    /** Returns whether the line belongs to a diagnostic. */
    boolean accept(String line) {
        if (line.equals(FRAME_TOP) || line.equals(FRAME_BOTTOM)) {
            finish();
            return true;
        }
        boolean framed = line.startsWith(FRAME_SIDE);
        String text = framed ? line.substring(Math.min(2, line.length())) : line;
        if (!framed && endsUnframedWarning(text)) {
            finish();
        }
        if (HEADLINE.matcher(text).matches() && (!framed || lines.isEmpty())) {
            finish();
        } else if (lines.isEmpty()) {
            return false;
        }
        lines.add(text);
        return true;
    }

    // A warning is followed by ordinary progress, which must not be swallowed as its detail.
    private boolean endsUnframedWarning(String text) {
        return text.isEmpty()
                && lines.size() > 2
                && lines.get(0).startsWith("Warning")
                && !lines.get(lines.size() - 1).startsWith(" ");
    }

    void finish() {
        if (lines.isEmpty()) {
            return;
        }
        String address = null;
        Matcher location = null;
        boolean inExcerpt = false;
        List<String> detail = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            Matcher with = ADDRESS.matcher(line);
            Matcher on = LOCATION.matcher(line);
            if (address == null && with.matches()) {
                address = with.group(1);
            } else if (on.matches()) {
                location = location == null ? on : location;
                inExcerpt = true;
            } else if (inExcerpt) {
                inExcerpt = !line.isEmpty();
            } else {
                detail.add(line);
            }
        }
        String headline = lines.get(0);
        lines.clear();
        String summary = headline.substring(headline.indexOf(' ') + 1);
        String text = String.join("\n", detail).strip();
        Diagnostic diagnostic =
                headline.startsWith("Error") ? Diagnostic.error(summary, text) : Diagnostic.warning(summary, text);
        if (address != null) {
            diagnostic = diagnostic.withAddress(address);
        }
        if (location != null) {
            diagnostic = diagnostic.withLocation(location.group(1), Integer.parseInt(location.group(2)));
        }
        sink.accept(diagnostic);
    }
}
