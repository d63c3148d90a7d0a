package dev.waybill.tfe.internal.archive;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One pattern of a {@code .terraformignore}. It tries every way of matching side by side, so the time is at most the
 * pattern's length times the path's; a regular expression would try them in turn, exponentially many.
 */
final class Glob {
    /** A run of double stars, a character class, an escaped character, or any other. */
    private static final Pattern TOKEN = Pattern.compile("(?:\\*\\*/?+)++|\\[[^\\]]*+\\]|\\\\?.", Pattern.DOTALL);

    private final List<Part> parts = new ArrayList<>();

    /** Throws {@link IllegalArgumentException} for a malformed character class. */
    Glob(String pattern) {
        Matcher token = TOKEN.matcher(pattern);
        while (token.find()) {
            parts.add(part(token.group(), token.end() == pattern.length()));
        }
    }

    boolean matches(int[] path) {
        BitSet reached = new BitSet();
        reached.set(0);
        for (int i = 0; i < parts.size() && !reached.isEmpty(); i++) {
            reached = parts.get(i).after(reached, path);
        }
        return reached.get(path.length);
    }

    private static Part part(String token, boolean isLast) {
        if (token.startsWith("**")) {
            return isLast ? repeated(c -> true) : Glob::anyFolders;
        }
        if (token.startsWith("[")) {
            Pattern members =
                    Pattern.compile("[" + token.substring(1).replace("[", "\\[").replace("&&", "&"));
            return one(c -> members.matcher(Character.toString(c)).matches());
        }
        int literal = token.codePointBefore(token.length());
        return switch (token) {
            case "*" -> repeated(c -> c != '/');
            case "?" -> one(c -> c != '/');
            default -> one(c -> c == literal);
        };
    }

    private static Part one(IntPredicate accepts) {
        return (from, path) -> {
            BitSet to = new BitSet();
            for (int at = from.nextSetBit(0); at >= 0 && at < path.length; at = from.nextSetBit(at + 1)) {
                to.set(at + 1, accepts.test(path[at]));
            }
            return to;
        };
    }

    private static Part repeated(IntPredicate accepts) {
        return (reached, path) -> {
            for (int at = reached.nextSetBit(0); at < path.length; at++) {
                if (reached.get(at) && accepts.test(path[at])) {
                    reached.set(at + 1);
                }
            }
            return reached;
        };
    }

    private static BitSet anyFolders(BitSet reached, int[] path) {
        for (int at = reached.nextSetBit(0); at < path.length; at++) {
            if (path[at] == '/') {
                reached.set(at + 1);
            }
        }
        return reached;
    }

    private interface Part {
        /** Where in the path's code points this part can end, given where it can start. It may change the set. */
        BitSet after(BitSet reached, int[] path);
    }
}
