package dev.waybill.tfe.policies;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.runtasks.TaskStage;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The evaluation of one language's policy sets in a task stage. */
public final class PolicyEvaluation extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PolicyEvaluation(ApiObject source) {
        super(source);
    }

    /** Returns the verdict, or the progress towards one. */
    public PolicyEvaluationStatus status() {
        return choice("status", PolicyEvaluationStatus::of);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code passed-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns the language. */
    public PolicyKind policyKind() {
        return choice("policy-kind", PolicyKind::of);
    }

    /** Returns the version of Sentinel or OPA used. */
    public Optional<String> policyToolVersion() {
        return optionalText("policy-tool-version");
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

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Instant updatedAt() {
        return time("updated-at");
    }

    /** Returns the stage that it belongs to. */
    public Related<TaskStage> taskStage() {
        return related("policy-attachable", TaskStage::new);
    }

    /** Returns the results by policy set. */
    public RelatedList<PolicySetOutcome> policySetOutcomes() {
        return relatedList("policy-set-outcomes", PolicySetOutcome::new);
    }
}
