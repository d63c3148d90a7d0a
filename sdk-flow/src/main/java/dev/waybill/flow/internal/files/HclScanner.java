package dev.waybill.flow.internal.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the top-level blocks of Terraform's native syntax, and evaluates nothing. It never fails. */
final class HclScanner {
    /** A block, with the offsets of its braces. */
    record Span(Declaration declaration, int open, int close) {}

    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_-]*");
    private static final Pattern HEREDOC = Pattern.compile("<<-?([\\p{L}_][\\p{L}\\p{Nd}_-]*)\\r?\\n");
    private static final Pattern ASSIGNMENT = Pattern.compile("[ \\t]*=(?![=>])[ \\t]*(?:\"([^\"\\\\\\n]*)\")?");

    /** Templates nest by recursion, which this keeps within the stack. */
    private static final int DEEPEST = 200;

    private final String text;
    private int at;

    private HclScanner(String text) {
        this.text = text;
    }

    static List<Span> scan(String text) {
        return new HclScanner(text).blocks();
    }

    private List<Span> blocks() {
        List<Span> spans = new ArrayList<>();
        List<String> header = new ArrayList<>();
        while (at < text.length()) {
            int start = at;
            String token = next(0);
            if (token.equals("{")) {
                Map<String, String> arguments = body(0);
                if (!header.isEmpty()) {
                    spans.add(new Span(
                            new Declaration(header.get(0), List.copyOf(header.subList(1, header.size())), arguments),
                            start,
                            at - 1));
                }
                header.clear();
            } else if (token.startsWith("\"") || WORD.matcher(token).matches()) {
                header.add(token.replace("\"", ""));
            }
        }
        return spans;
    }

    /** Reads past the brace that closes the one just read. */
    private Map<String, String> body(int nesting) {
        Map<String, String> arguments = new HashMap<>();
        for (int depth = 1; depth > 0 && at < text.length(); ) {
            String token = next(nesting);
            depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            if (depth == 1 && WORD.matcher(token).matches()) {
                here(ASSIGNMENT).ifPresent(match -> arguments.put(token, Objects.toString(match.group(1), "")));
            }
        }
        return arguments;
    }

    /** A word, a quoted string, a comment, a heredoc, or else one character. */
    private String next(int nesting) {
        int start = at;
        char first = text.charAt(at);
        Optional<Matcher> heredoc = first == '<' ? here(HEREDOC) : Optional.empty();
        if (first == '"') {
            skipString(nesting);
        } else if (first == '#' || text.startsWith("//", at)) {
            skipPast("\n");
        } else if (text.startsWith("/*", at)) {
            at += 2;
            skipPast("*/");
        } else if (heredoc.isPresent()) {
            Matcher end = Pattern.compile(
                            "(?m)^[ \\t]*" + Pattern.quote(heredoc.get().group(1)) + "[ \\t]*$")
                    .matcher(text);
            at = end.find(heredoc.get().end()) ? end.end() : text.length();
        } else {
            at = here(WORD).map(Matcher::end).orElse(at + 1);
        }
        at = Math.min(at, text.length());
        return text.substring(start, at);
    }

    private void skipString(int nesting) {
        at++;
        while (at < text.length() && text.charAt(at) != '"') {
            if (text.startsWith("$${", at) || text.startsWith("%%{", at)) {
                at += 3;
            } else if (nesting < DEEPEST && (text.startsWith("${", at) || text.startsWith("%{", at))) {
                at += 2;
                body(nesting + 1);
            } else {
                at += text.charAt(at) == '\\' ? 2 : 1;
            }
        }
        at++;
    }

    private void skipPast(String end) {
        int found = text.indexOf(end, at);
        at = found < 0 ? text.length() : found + end.length();
    }

    private Optional<Matcher> here(Pattern pattern) {
        return Optional.of(pattern.matcher(text).region(at, text.length())).filter(Matcher::lookingAt);
    }
}
