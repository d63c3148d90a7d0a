package dev.waybill.terraform.internal.cli;

import java.io.IOException;
import java.io.InputStream;

/**
 * The JSON object in what a command printed, or nothing if there is none. A warning about the CLI configuration comes
 * first on the same stream, and a wrapper may add lines of its own at either end.
 */
final class PrintedDocument extends InputStream {
    private enum Place {
        BEFORE,
        INSIDE,
        AFTER
    }

    private final InputStream output;
    private Place place = Place.BEFORE;
    private boolean startsLine = true;

    PrintedDocument(InputStream output) {
        this.output = output;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int count = place == Place.AFTER ? -1 : output.read(buffer, offset, length);
            if (count < 0) {
                return -1;
            }
            for (int i = offset; i < offset + count; i++) {
                if (startsLine) {
                    place = placeOfLineThatStartsWith(buffer[i]);
                }
                startsLine = buffer[i] == '\n';
                if (place == Place.INSIDE) {
                    buffer[offset + kept++] = buffer[i];
                }
            }
        }
        return kept;
    }

    /** Terraform prints a document on one line, or indents all but its first and its last. */
    private Place placeOfLineThatStartsWith(byte first) {
        return switch (place) {
            case BEFORE -> first == '{' ? Place.INSIDE : Place.BEFORE;
            case INSIDE -> first == ' ' || first == '\t' || first == '}' ? Place.INSIDE : Place.AFTER;
            case AFTER -> Place.AFTER;
        };
    }
}
