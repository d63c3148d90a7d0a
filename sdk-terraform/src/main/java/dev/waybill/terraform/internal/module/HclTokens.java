package dev.waybill.terraform.internal.module;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits Terraform's syntax into words, signs and texts, without comments. It judges nothing, and never fails. */
final class HclTokens {
    private static final Pattern SKIPPED = Pattern.compile("\\s++|(?:#|//)[^\\n]*+|(?s:/\\*.*?(?:\\*/|\\z))");
    private static final Pattern HEREDOC = Pattern.compile("<<-?([\\p{L}\\p{N}_-]++)\\r?\\n");
    private static final Pattern WORD_OR_SIGN = Pattern.compile("(?s)[\\p{L}\\p{N}_-]++|.");
    private static final Pattern QUOTE = Pattern.compile("\"");
    private static final Pattern TEMPLATE = Pattern.compile("[$%]\\{");
    private static final Pattern ESCAPED_TEMPLATE = Pattern.compile("\\$\\$\\{|%%\\{");
    private static final int DEEPEST_TEMPLATE = 100;

    private final String source;
    private final Matcher matcher;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    /**
     * @param text for a quoted text or a heredoc, what stands between its ends. The tokens of its {@code ${...}} come
     *     before it
     * @param depth how many braces and templates are open around it
     */
    record Token(String text, boolean quoted, int depth) {
        boolean is(String wordOrSign) {
            return !quoted && text.equals(wordOrSign);
        }
    }

    private HclTokens(String source) {
        this.source = source;
        matcher = SKIPPED.matcher(source);
    }

    static List<Token> of(String source) {
        HclTokens reader = new HclTokens(source);
        while (reader.at < source.length()) {
            reader.readCode(0);
        }
        return reader.tokens;
    }

    /** Reads past the brace that closes this level. */
    private void readCode(int level) {
        int depth = level;
        while (at < source.length() && depth >= level) {
            if (take(HEREDOC)) {
                readText(
                        Pattern.compile("(?m)^[ \\t]*+" + Pattern.quote(matcher.group(1)) + "[ \\t]*+$"), false, depth);
            } else if (source.charAt(at) == '"') {
                at++;
                readText(QUOTE, true, depth);
            } else if (!take(SKIPPED) && take(WORD_OR_SIGN)) {
                Token token = new Token(matcher.group(), false, depth);
                tokens.add(token);
                depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            }
        }
    }

    private void readText(Pattern end, boolean hasEscapes, int depth) {
        int start = at;
        while (at < source.length()) {
            int stop = at;
            if (take(end)) {
                tokens.add(new Token(source.substring(start, stop), true, depth));
                return;
            }
            if (take(TEMPLATE) && depth < DEEPEST_TEMPLATE) {
                readCode(depth + 1);
            } else if (at == stop && !take(ESCAPED_TEMPLATE)) {
                at += hasEscapes && source.charAt(at) == '\\' ? 2 : 1;
            }
        }
    }

    private boolean take(Pattern pattern) {
        matcher.usePattern(pattern)
                .region(at, source.length())
                .useAnchoringBounds(false)
                .useTransparentBounds(true);
        if (!matcher.lookingAt()) {
            return false;
        }
        at = matcher.end();
        return true;
    }
}
