package dev.waybill.tfe.hyok;

import dev.waybill.core.Choice;

/**
 * Whether a key, or a version of one, can be used.
 *
 * @since 0.2
 */
public final class HyokStatus extends Choice {
    /** It has not been tried. */
    public static final HyokStatus UNTESTED = of("untested");

    /** It is being tried. */
    public static final HyokStatus TESTING = of("testing");

    /** It failed its test. */
    public static final HyokStatus TEST_FAILED = of("test_failed");

    /** It works. */
    public static final HyokStatus AVAILABLE = of("available");

    /** It failed in use. */
    public static final HyokStatus ERRORED = of("errored");

    /** It is being withdrawn. */
    public static final HyokStatus REVOKING = of("revoking");

    /** It has been withdrawn. */
    public static final HyokStatus REVOKED = of("revoked");

    /** It could not be withdrawn. */
    public static final HyokStatus REVOCATION_FAILED = of("revocation_failed");

    private HyokStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static HyokStatus of(String value) {
        return new HyokStatus(value);
    }
}
