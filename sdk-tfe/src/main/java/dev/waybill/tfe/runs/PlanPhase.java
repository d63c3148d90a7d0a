package dev.waybill.tfe.runs;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.state.StateVersion;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The plan phase of a run. */
public final class PlanPhase extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PlanPhase(ApiObject source) {
        super(source);
    }

    /** Returns where the plan stood when it was read. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Returns how many resources would be created; empty until that is known. */
    public Optional<Integer> resourceAdditions() {
        return optionalInteger("resource-additions");
    }

    /** Returns how many resources would be updated in place; empty until that is known. */
    public Optional<Integer> resourceChanges() {
        return optionalInteger("resource-changes");
    }

    /** Returns how many resources would be destroyed; empty until that is known. */
    public Optional<Integer> resourceDestructions() {
        return optionalInteger("resource-destructions");
    }

    /** Returns how many resources would be imported; empty until that is known. */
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

    /** Tells whether applying would change anything. */
    public boolean hasChanges() {
        return flag("has-changes");
    }

    /** Tells whether configuration was generated for imports. */
    public boolean generatedConfiguration() {
        return flag("generated-configuration");
    }

    /** Tells whether the log is lines of JSON and not plain text. */
    public boolean structuredRunOutputEnabled() {
        return flag("structured-run-output-enabled");
    }

    /** Tells whether the plan can be exported now. */
    public boolean isExportable() {
        return flag("actions.is-exportable");
    }

    /** Tells whether the token may export it. */
    public boolean canExport() {
        return flag("permissions.can-export");
    }

    /** Returns the states that it was made against. */
    public RelatedList<StateVersion> stateVersions() {
        return relatedList("state-versions", StateVersion::new);
    }

    /** Returns the exports made of it. */
    public RelatedList<ApiObject> exports() {
        return relatedList("exports", Function.identity());
    }

    /** Returns the key that encrypts it, where the organization holds its own. */
    public Related<ApiObject> hyokEncryptedDataKey() {
        return related("hyok-encrypted-data-key", Function.identity());
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code started-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }
}
