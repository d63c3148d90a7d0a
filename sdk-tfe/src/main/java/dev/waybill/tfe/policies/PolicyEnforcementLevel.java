package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** What a failed policy does to the run. */
public final class PolicyEnforcementLevel extends Choice {
    /** A failure is only a warning. */
    public static final PolicyEnforcementLevel ADVISORY = of("advisory");

    /** A failure stops the run, unless the policy set allows overrides. */
    public static final PolicyEnforcementLevel MANDATORY = of("mandatory");

    /** A Sentinel failure that a person may override. */
    public static final PolicyEnforcementLevel SOFT_MANDATORY = of("soft-mandatory");

    /** A Sentinel failure that nobody may override. */
    public static final PolicyEnforcementLevel HARD_MANDATORY = of("hard-mandatory");

    private PolicyEnforcementLevel(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyEnforcementLevel of(String value) {
        return new PolicyEnforcementLevel(value);
    }
}
