package dev.waybill.gitstate;

/** Keys, tokens and certificates pass through editors and Secrets, which add marks that mean nothing in them. */
final class PastedText {
    private PastedText() {}

    /** The text without a byte order mark, carriage returns, or white space around it. */
    static String clean(String text) {
        return text.replace("\uFEFF", "")
                .replace("\r\n", "\n")
                .replace('\r', '\n')
                .strip();
    }
}
