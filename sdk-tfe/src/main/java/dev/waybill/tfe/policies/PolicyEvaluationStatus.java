package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** A policy evaluation's progress or verdict. */
public final class PolicyEvaluationStatus extends Choice {
    /** The run has not reached the evaluation. */
    public static final PolicyEvaluationStatus PENDING = of("pending");

    /** It waits for an agent. */
    public static final PolicyEvaluationStatus QUEUED = of("queued");

    /** It is under way. */
    public static final PolicyEvaluationStatus RUNNING = of("running");

    /** Nothing mandatory failed. */
    public static final PolicyEvaluationStatus PASSED = of("passed");

    /** A mandatory policy failed. */
    public static final PolicyEvaluationStatus FAILED = of("failed");

    /** A person overrode the failure. */
    public static final PolicyEvaluationStatus OVERRIDDEN = of("overridden");

    /** The policies could not be evaluated. */
    public static final PolicyEvaluationStatus ERRORED = of("errored");

    /** The run was canceled meanwhile. */
    public static final PolicyEvaluationStatus CANCELED = of("canceled");

    /** The run ended before the evaluation. */
    public static final PolicyEvaluationStatus UNREACHABLE = of("unreachable");

    private PolicyEvaluationStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyEvaluationStatus of(String value) {
        return new PolicyEvaluationStatus(value);
    }
}
