package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** Where the policies of a check were set. */
public final class PolicyScope extends Choice {
    /** On the organization. */
    public static final PolicyScope ORGANIZATION = of("organization");

    /** On the workspace. */
    public static final PolicyScope WORKSPACE = of("workspace");

    private PolicyScope(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyScope of(String value) {
        return new PolicyScope(value);
    }
}
