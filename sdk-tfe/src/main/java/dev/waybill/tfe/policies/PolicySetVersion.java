package dev.waybill.tfe.policies;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The files of a policy set at one time.
 *
 * @since 0.2
 */
public final class PolicySetVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public PolicySetVersion(ApiObject source) {
        super(source);
    }

    /** Returns how far the server has got with the files. */
    public PolicySetVersionStatus status() {
        return choice("status", PolicySetVersionStatus::of);
    }

    /** Returns when it reached each status so far. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns where the files came from, such as {@code tfe-api} or {@code github}. */
    public Optional<String> source() {
        return optionalText("source");
    }

    /** Returns the code of the failure. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns the failure in words. */
    public Optional<String> errorMessage() {
        return optionalText("error-message");
    }

    /** Returns the commit that the files came from. */
    public Optional<String> commitSha() {
        return optionalText("ingress-attributes.commit-sha");
    }

    /** Returns where to put the files, until they are there. */
    public Optional<Secret> uploadUrl() {
        return secretLink("upload");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the set. */
    public Related<PolicySet> policySet() {
        return related("policy-set", PolicySet::new);
    }
}
