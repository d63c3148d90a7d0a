package dev.waybill.gitstate.internal.transport;

import dev.waybill.core.internal.Text;

/** Keys, tokens and certificates pass through editors and Secrets, which add marks that mean nothing in them. */
public final class PastedText {
    private PastedText() {}

    /** The text without a byte order mark, carriage returns, or white space around it. */
    public static String clean(String text) {
        return Text.withoutBom(text).replace("\r\n", "\n").replace('\r', '\n').strip();
    }
}
