package dev.waybill.tfe.retention;

import dev.waybill.tfe.Api;
import java.util.Map;
import java.util.Optional;

/**
 * Calls on the retention policies of either organizations or workspaces. Thread-safe.
 *
 * @since 0.2
 */
public final class RetentionPolicies {
    private final String route;

    private final Api api;

    RetentionPolicies(Api api, String collection) {
        this.api = api;
        this.route = collection + "/{}/relationships/data-retention-policy";
    }

    /** Reads the policy, or returns empty if the server says that there is none. */
    public Optional<RetentionPolicy> read(String owner) {
        return api.get(route, owner).optional(RetentionPolicy::new);
    }

    /** Sets a policy under which the server deletes old files. */
    public void deleteOlder(String owner, RetentionPolicyOptions options) {
        api.post(route, owner)
                .body("data-retention-policy-delete-olders", options)
                .send();
    }

    /** Sets a policy under which nothing is deleted, whatever would be inherited. */
    public void keepForever(String owner) {
        api.post(route, owner)
                .attributes("data-retention-policy-dont-deletes", Map.of())
                .send();
    }

    /** Changes a policy that deletes old files. */
    public void update(String owner, RetentionPolicyOptions options) {
        api.patch(route, owner)
                .body("data-retention-policy-delete-olders", options)
                .send();
    }

    /** Removes the policy, so that the inherited one applies. */
    public void delete(String owner) {
        api.delete(route, owner).send();
    }
}
