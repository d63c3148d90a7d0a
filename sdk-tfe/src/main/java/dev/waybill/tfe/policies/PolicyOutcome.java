package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.Optional;

/** One policy's verdict on a run. */
public final class PolicyOutcome extends View {
    PolicyOutcome(Value attributes) {
        super(attributes);
    }

    /** Returns the policy's name. */
    public Optional<String> policyName() {
        return optionalText("policy_name");
    }

    /** Returns what the policy is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns the verdict. */
    public PolicyOutcomeStatus status() {
        return choice("status", PolicyOutcomeStatus::of);
    }

    /** Returns what a failure does to the run. */
    public Optional<PolicyEnforcementLevel> enforcementLevel() {
        return optionalChoice("enforcement_level", PolicyEnforcementLevel::of);
    }

    /** Returns the rule that OPA was asked about. */
    public Optional<String> query() {
        return optionalText("query");
    }

    /** Returns what the policy printed; a null value if nothing. */
    public Value output() {
        return json("output");
    }
}
