package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/**
 * How far the server has got with a policy set's files.
 *
 * @since 0.2
 */
public final class PolicySetVersionStatus extends Choice {
    /** It waits for them. */
    public static final PolicySetVersionStatus PENDING = of("pending");

    /** It is reading them. */
    public static final PolicySetVersionStatus INGRESSING = of("ingressing");

    /** They are usable. */
    public static final PolicySetVersionStatus READY = of("ready");

    /** They were rejected. */
    public static final PolicySetVersionStatus ERRORED = of("errored");

    /** It gave up on them. */
    public static final PolicySetVersionStatus CANCELED = of("canceled");

    private PolicySetVersionStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicySetVersionStatus of(String value) {
        return new PolicySetVersionStatus(value);
    }
}
