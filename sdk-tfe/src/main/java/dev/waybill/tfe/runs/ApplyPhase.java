package dev.waybill.tfe.runs;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.state.StateVersion;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The apply phase of a run. */
public final class ApplyPhase extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ApplyPhase(ApiObject source) {
        super(source);
    }

    /** Returns where the apply stood when it was read. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Returns how many resources were created; empty until that is known. */
    public Optional<Integer> resourceAdditions() {
        return optionalInteger("resource-additions");
    }

    /** Returns how many resources were updated in place; empty until that is known. */
    public Optional<Integer> resourceChanges() {
        return optionalInteger("resource-changes");
    }

    /** Returns how many resources were destroyed; empty until that is known. */
    public Optional<Integer> resourceDestructions() {
        return optionalInteger("resource-destructions");
    }

    /** Returns how many resources were imported; empty until that is known. */
    public Optional<Integer> resourceImports() {
        return optionalInteger("resource-imports");
    }

    /** Returns where it ran, once it has started. */
    public Optional<ExecutionDetails> executionDetails() {
        return optionalView("execution-details", ExecutionDetails::new);
    }

    /** Returns the signed URL of the log, which anyone who has it can read. */
    public Optional<Secret> logReadUrl() {
        return secret("log-read-url");
    }

    /** Returns how many Terraform actions were invoked. */
    public Optional<Integer> actionInvocations() {
        return optionalInteger("action-invocations");
    }

    /** Returns how many Terraform actions failed. */
    public Optional<Integer> actionFailures() {
        return optionalInteger("action-failures");
    }

    /** Returns the states that it wrote. */
    public RelatedList<StateVersion> stateVersions() {
        return relatedList("state-versions", StateVersion::new);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code started-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }
}
