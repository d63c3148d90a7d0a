package dev.waybill.testkit.internal.tfe.frame;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Path patterns: {@code *} and {@code ?} stay within a segment, {@code **} spans any number, none included. */
public final class Glob {
    private static final Pattern TOKEN = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|[^*?]+");

    private Glob() {}

    public static boolean matches(String glob, String path) {
        StringBuilder regex = new StringBuilder();
        for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
            regex.append(
                    switch (token.group()) {
                        case "**/" -> "(?:.*/)?";
                        case "**" -> ".*";
                        case "*" -> "[^/]*";
                        case "?" -> "[^/]";
                        default -> Pattern.quote(token.group());
                    });
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL).matcher(path).matches();
    }
}
