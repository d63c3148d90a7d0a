package dev.waybill.core;

import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.List;

/** Turns a path such as {@code spec.items[0]["a.b"]} into steps, each a key or an index, and back. */
final class ValuePaths {
    private final String path;
    private int at;

    private ValuePaths(String path) {
        this.path = path;
    }

    static List<Object> parse(String path) {
        return path.equals(".") ? List.of() : new ValuePaths(path).steps();
    }

    static String format(List<?> steps) {
        StringBuilder path = new StringBuilder();
        for (Object step : steps) {
            if (!(step instanceof String key)) {
                path.append('[').append(step).append(']');
            } else if (isBare(key)) {
                path.append(path.length() == 0 ? "" : ".").append(key);
            } else {
                path.append("[\"")
                        .append(key.replace("\\", "\\\\").replace("\"", "\\\""))
                        .append("\"]");
            }
        }
        return path.toString();
    }

    private static boolean isBare(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (endsBareKey(key.charAt(i)) || key.charAt(i) <= ' ') {
                return false;
            }
        }
        return !key.isEmpty();
    }

    private static boolean endsBareKey(char c) {
        return c == '.' || c == '[' || c == ']' || c == '"';
    }

    private List<Object> steps() {
        List<Object> steps = new ArrayList<>(4);
        while (at < path.length()) {
            if (skip('[')) {
                steps.add(skip('"') ? quotedKey() : index());
                if (!skip(']')) {
                    throw expected("']'");
                }
            } else if (skip('.') || at == 0) {
                steps.add(skip('"') ? quotedKey() : bareKey());
            } else {
                throw expected("'.' or '['");
            }
        }
        return steps;
    }

    private String bareKey() {
        int start = at;
        while (at < path.length() && !endsBareKey(path.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw expected("a key");
        }
        return path.substring(start, at);
    }

    private String quotedKey() {
        StringBuilder key = new StringBuilder();
        while (!skip('"')) {
            skip('\\');
            if (at == path.length()) {
                throw expected("a closing quote");
            }
            key.append(path.charAt(at++));
        }
        return key.toString();
    }

    private Object index() {
        int start = at;
        while (at < path.length() && at - start < 9 && path.charAt(at) >= '0' && path.charAt(at) <= '9') {
            at++;
        }
        if (at == start) {
            throw expected("an index or a quoted key");
        }
        return Integer.valueOf(path.substring(start, at));
    }

    private boolean skip(char c) {
        boolean found = at < path.length() && path.charAt(at) == c;
        if (found) {
            at++;
        }
        return found;
    }

    private InvalidInputException expected(String what) {
        return new InvalidInputException("The path " + Text.quote(path) + " needs " + what + " at character " + (at + 1)
                + "; write it like spec.items[0] or labels[\"a.b\"]");
    }
}
