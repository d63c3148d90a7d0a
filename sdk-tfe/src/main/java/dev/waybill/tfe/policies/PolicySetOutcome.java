package dev.waybill.tfe.policies;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.util.List;
import java.util.Optional;

/** The result of one policy set in an evaluation. */
public final class PolicySetOutcome extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PolicySetOutcome(ApiObject source) {
        super(source);
    }

    /** Returns the set's name. */
    public String policySetName() {
        return text("policy-set-name");
    }

    /** Returns what the set is for. */
    public Optional<String> policySetDescription() {
        return optionalText("policy-set-description");
    }

    /** Returns the version of Sentinel or OPA used. */
    public Optional<String> policyToolVersion() {
        return optionalText("policy-tool-version");
    }

    /** Returns each policy's verdict. */
    public List<PolicyOutcome> outcomes() {
        return views("outcomes", PolicyOutcome::new);
    }

    /** Tells whether a failure of this set can be overridden. */
    public boolean overridable() {
        return flag("overridable");
    }

    /** Returns why the set could not be evaluated. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns problems that did not stop the evaluation. */
    public List<String> warnings() {
        return texts("warnings");
    }

    /** Returns how many policies passed. */
    public Optional<Integer> passed() {
        return optionalInteger("result-count.passed");
    }

    /** Returns how many failures only warn. */
    public Optional<Integer> advisoryFailed() {
        return optionalInteger("result-count.advisory-failed");
    }

    /** Returns how many failures stop the run. */
    public Optional<Integer> mandatoryFailed() {
        return optionalInteger("result-count.mandatory-failed");
    }

    /** Returns how many policies could not be evaluated. */
    public Optional<Integer> errored() {
        return optionalInteger("result-count.errored");
    }

    /** Returns the evaluation. */
    public Related<PolicyEvaluation> policyEvaluation() {
        return related("policy-evaluation", PolicyEvaluation::new);
    }
}
