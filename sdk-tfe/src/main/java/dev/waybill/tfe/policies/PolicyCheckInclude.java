package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a policy check. */
public final class PolicyCheckInclude extends Choice {
    /** Loads {@link PolicyCheck#run()}. */
    public static final PolicyCheckInclude RUN = of("run");

    /** Loads the run and its workspace. */
    public static final PolicyCheckInclude RUN_WORKSPACE = of("run.workspace");

    private PolicyCheckInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyCheckInclude of(String value) {
        return new PolicyCheckInclude(value);
    }
}
