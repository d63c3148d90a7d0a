package dev.waybill.core.internal;

/** Users' text in messages. */
public final class Text {
    private static final int MAX_QUOTED = 200;

    private Text() {}

    /** The text in single quotes, on one line and cut short, so that it can neither forge nor flood a log. */
    public static String quote(String text) {
        return "'" + oneLine(text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + "'";
    }

    /** The text without the byte order marks that editors, and files joined from theirs, leave in it. */
    public static String withoutBom(String text) {
        return text.replace("\uFEFF", "");
    }

    /** The text with line breaks and other invisible characters escaped. */
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                line.append("\\n");
            } else if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                line.append(String.format("\\u%04x", (int) c));
            } else {
                line.append(c);
            }
        }
        return line.toString();
    }
}
