package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** One policy's verdict. */
public final class PolicyOutcomeStatus extends Choice {
    /** The run complies. */
    public static final PolicyOutcomeStatus PASSED = of("passed");

    /** The run does not comply. */
    public static final PolicyOutcomeStatus FAILED = of("failed");

    /** The policy could not be evaluated. */
    public static final PolicyOutcomeStatus ERRORED = of("errored");

    private PolicyOutcomeStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyOutcomeStatus of(String value) {
        return new PolicyOutcomeStatus(value);
    }
}
