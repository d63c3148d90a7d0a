package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paths as Git and Kratix spell them, whatever the operating system. */
public final class SlashPaths {
    /** Depth first, with the names of each directory sorted by their UTF-8 bytes. */
    public static final Comparator<String> KRATIX_ORDER = new DepthFirst();

    private SlashPaths() {}

    /** The shortest equivalent path, found from the text alone as Go's {@code path.Clean} does; {@code .} if empty. */
    public static String clean(String path) {
        boolean absolute = path.startsWith("/");
        List<String> kept = new ArrayList<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                if (!kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
                    kept.remove(kept.size() - 1);
                } else if (!absolute) {
                    kept.add(segment);
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                kept.add(segment);
            }
        }
        String cleaned = (absolute ? "/" : "") + String.join("/", kept);
        return cleaned.isEmpty() ? "." : cleaned;
    }

    /** The cleaned path, if it names a file that stays inside its directory and that Git can hold. */
    public static String requireSafeFile(String path) {
        String problem = problemWith(path);
        if (problem != null) {
            throw new InvalidInputException("The file path " + Text.quote(path) + " " + problem);
        }
        return clean(path);
    }

    private static @Nullable String problemWith(String path) {
        if (path.startsWith("/") || (path.length() > 2 && path.startsWith(":/", 1))) {
            return "is absolute; give it relative to its directory";
        }
        for (int i = 0; i < path.length(); i++) {
            if (path.charAt(i) == '\\' || Character.isISOControl(path.charAt(i))) {
                return "has a backslash or a control character; separate directories with '/'";
            }
        }
        String last = "";
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                return "could leave its directory; remove the '..'";
            }
            if (isGitDirectory(segment)) {
                return "has a '.git' segment, which Git reserves; rename it";
            }
            last = segment;
        }
        return last.isEmpty() || last.equals(".") ? "has no file name" : null;
    }

    /** Includes the spellings that NTFS and HFS+ take for {@code .git}, which {@code git fsck} refuses too. */
    private static boolean isGitDirectory(String segment) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < segment.length() && segment.charAt(i) != ':'; i++) {
            if (segment.charAt(i) < 0x80 || Character.getType(segment.charAt(i)) != Character.FORMAT) {
                name.append(segment.charAt(i));
            }
        }
        int end = name.length();
        while (end > 0 && (name.charAt(end - 1) == '.' || name.charAt(end - 1) == ' ')) {
            end--;
        }
        String visible = name.substring(0, end);
        return visible.equalsIgnoreCase(".git") || visible.equalsIgnoreCase("git~1");
    }

    /** A class and not a lambda, whose first use costs a pipeline's JVM tens of milliseconds. */
    private static final class DepthFirst implements Comparator<String> {
        @Override
        public int compare(String left, String right) {
            int shared = Math.min(left.length(), right.length());
            for (int i = 0; i < shared; i++) {
                if (left.charAt(i) != right.charAt(i)) {
                    return Integer.compare(rank(left.charAt(i)), rank(right.charAt(i)));
                }
            }
            return Integer.compare(left.length(), right.length());
        }

        private static int rank(char c) {
            return c == '/' ? -1 : Character.isSurrogate(c) ? c + Character.MIN_SUPPLEMENTARY_CODE_POINT : c;
        }
    }
}
