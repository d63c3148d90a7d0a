package dev.waybill.gitstate.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.FileChange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.util.QuotedString;

/** A preview's changes as {@code git diff} would print them. */
public final class UnifiedDiff {
    private static final int MOST_CHARACTERS = 1_000_000;

    private UnifiedDiff() {}

    public static String of(List<FileChange> changes) {
        StringBuilder diff = new StringBuilder();
        int leftOut = 0;
        for (FileChange change : changes) {
            String part = of(change.path(), change.before(), change.after());
            if (diff.length() + part.length() > MOST_CHARACTERS) {
                leftOut++;
            } else {
                diff.append(part);
            }
        }
        return diff
                + (leftOut == 0 ? "" : "Left out for their size: " + leftOut + " of " + changes.size() + " files\n");
    }

    private static String of(String path, Optional<byte[]> before, Optional<byte[]> after) {
        if (before.isEmpty() && after.isEmpty()) {
            throw new WaybillException("Only a preview keeps the content that a diff needs. Call preview first.");
        }
        String left = QuotedString.GIT_PATH.quote("a/" + path);
        String right = QuotedString.GIT_PATH.quote("b/" + path);
        String header = "diff --git " + left + " " + right + "\n"
                + (before.isEmpty() ? "new file mode 100644\n" : after.isEmpty() ? "deleted file mode 100644\n" : "");
        String from = before.isEmpty() ? "/dev/null" : left;
        String to = after.isEmpty() ? "/dev/null" : right;
        byte[] old = before.orElse(new byte[0]);
        byte[] now = after.orElse(new byte[0]);
        if (RawText.isBinary(old) || RawText.isBinary(now)) {
            return header + "Binary files " + from + " and " + to + " differ\n";
        }
        String hunks = hunks(new RawText(old), new RawText(now));
        return hunks.isEmpty() ? header : header + "--- " + from + "\n+++ " + to + "\n" + hunks;
    }

    private static String hunks(RawText before, RawText after) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DiffFormatter formatter = new DiffFormatter(out)) {
            formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after), before, after);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }
}
