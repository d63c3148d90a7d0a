package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;

/**
 * The version of something that Waybill stores. Versions count from 1, and every older one stays readable.
 *
 * @param newest the newest version that this release reads
 * @param remedy the sentence that ends a refusal
 */
public record StoredFormat(int newest, String remedy) {
    /** The {@code version} field of a document that {@code where} names, if this release reads that version. */
    public int require(String where, Value document) {
        int version = document.get("version").asInt();
        return require(where, version, String.valueOf(version));
    }

    /** The same for a version that is stored as text. */
    public int require(String where, String version) {
        return require(where, version.matches("[1-9][0-9]{0,8}") ? Integer.parseInt(version) : 0, Text.quote(version));
    }

    private int require(String where, int version, String shown) {
        if (version < 1 || version > newest) {
            throw new InvalidInputException(where + " has format version " + shown
                    + (version > newest ? ", from a newer Waybill" : "") + "; this release reads up to " + newest + ". "
                    + remedy);
        }
        return version;
    }
}
