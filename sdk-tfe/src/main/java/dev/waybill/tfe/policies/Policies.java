package dev.waybill.tfe.policies;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * Calls on policies that are kept on the server one by one. {@link PolicySets} applies them to workspaces.
 * Thread-safe.
 *
 * @since 0.2
 */
public final class Policies {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#policies()} does, which is the usual way here. */
    public Policies(Api api) {
        this.api = api;
    }

    /** Lists an organization's policies. */
    public PagedList<Policy> list(String organization) {
        return list(organization, PolicyListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Policy> list(String organization, PolicyListOptions options) {
        return api.get("/organizations/{}/policies", organization)
                .query(options)
                .list(Policy::new);
    }

    /** Reads a policy, without its code. */
    public Policy read(String policyId) {
        return api.get("/policies/{}", policyId).one(Policy::new);
    }

    /** Creates a policy that has no code until {@link #upload}. */
    public Policy create(String organization, PolicyOptions options) {
        return api.post("/organizations/{}/policies", organization)
                .body("policies", options)
                .one(Policy::new);
    }

    /** Creates a policy and gives it its code. If the upload fails, the policy is left without any. */
    public Policy createAndUpload(String organization, PolicyOptions options, String code) {
        return upload(create(organization, options).id(), code);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public Policy update(String policyId, PolicyOptions options) {
        return api.patch("/policies/{}", policyId).body("policies", options).one(Policy::new);
    }

    /** Replaces a policy's Sentinel or Rego code. */
    public Policy upload(String policyId, String code) {
        api.put("/policies/{}/upload", policyId)
                .upload(code.getBytes(StandardCharsets.UTF_8))
                .send();
        return read(policyId);
    }

    /** Opens a policy's code. The caller closes the stream. */
    public InputStream download(String policyId) {
        return api.get("/policies/{}/download", policyId).stream().orElseGet(InputStream::nullInputStream);
    }

    /** Deletes a policy, and takes it out of its sets. */
    public void delete(String policyId) {
        api.delete("/policies/{}", policyId).send();
    }
}
