package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** A policy check's progress or verdict. */
public final class PolicyCheckStatus extends Choice {
    /** The run has not reached the check. */
    public static final PolicyCheckStatus PENDING = of("pending");

    /** The check is waiting or under way. */
    public static final PolicyCheckStatus QUEUED = of("queued");

    /** Nothing mandatory failed. */
    public static final PolicyCheckStatus PASSED = of("passed");

    /** A policy failed that a person may override. */
    public static final PolicyCheckStatus SOFT_FAILED = of("soft_failed");

    /** A policy failed that nobody may override. */
    public static final PolicyCheckStatus HARD_FAILED = of("hard_failed");

    /** A person overrode a soft failure. */
    public static final PolicyCheckStatus OVERRIDDEN = of("overridden");

    /** The policies could not be evaluated. */
    public static final PolicyCheckStatus ERRORED = of("errored");

    /** The run was canceled meanwhile. */
    public static final PolicyCheckStatus CANCELED = of("canceled");

    /** The run ended before the check. */
    public static final PolicyCheckStatus UNREACHABLE = of("unreachable");

    private PolicyCheckStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyCheckStatus of(String value) {
        return new PolicyCheckStatus(value);
    }
}
