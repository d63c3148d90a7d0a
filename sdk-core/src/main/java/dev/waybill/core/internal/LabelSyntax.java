package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import java.util.Map;

/** What Kubernetes allows in a label. A failure's message contains {@code invalid-label}. */
public final class LabelSyntax {
    private static final int MAX_NAME = 63;
    private static final int MAX_SUBDOMAIN = 253;
    private static final String NAME_RULE =
            "at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end";

    private LabelSyntax() {}

    public static void check(Map<String, String> labels) {
        for (Map.Entry<String, String> label : labels.entrySet()) {
            checkKey(label.getKey());
            if (!isValue(label.getValue())) {
                throw invalid(
                        "the value " + Text.quote(label.getValue()) + " of " + Text.quote(label.getKey()), NAME_RULE);
            }
        }
    }

    public static void checkKey(String key) {
        if (!isKey(key)) {
            throw invalid("the key " + Text.quote(key), NAME_RULE + ", optionally after a DNS name and '/'");
        }
    }

    public static boolean isKey(String key) {
        int slash = key.indexOf('/');
        return (slash < 0 || isSubdomain(key.substring(0, slash))) && isName(key.substring(slash + 1));
    }

    public static boolean isValue(String value) {
        return value.isEmpty() || isName(value);
    }

    /** A lower-case DNS subdomain, as a key's prefix and most objects' names must be. */
    public static boolean isSubdomain(String text) {
        for (String part : text.split("\\.", -1)) {
            if (!isWord(part, "-", false)) {
                return false;
            }
        }
        return text.length() <= MAX_SUBDOMAIN;
    }

    private static boolean isName(String text) {
        return text.length() <= MAX_NAME && isWord(text, "-_.", true);
    }

    private static boolean isWord(String text, String allowedInside, boolean upperCase) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean alphanumeric =
                    (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (upperCase && c >= 'A' && c <= 'Z');
            if (!alphanumeric && (i == 0 || i == text.length() - 1 || allowedInside.indexOf(c) < 0)) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static InvalidInputException invalid(String what, String rule) {
        return new InvalidInputException("invalid-label: " + what + " must be " + rule);
    }
}
