package dev.waybill.tfe.policies;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on runs' Sentinel policy checks. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/policy-checks">API's page</a>.
 */
public final class PolicyChecks {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#policyChecks()} does, which is the usual way here. */
    public PolicyChecks(Api api) {
        this.api = api;
    }

    /** Lists a run's checks. */
    public PagedList<PolicyCheck> list(String runId, PolicyCheckInclude... includes) {
        return api.get("/runs/{}/policy-checks", runId).include(includes).list(PolicyCheck::new);
    }

    /** Reads a check. */
    public PolicyCheck read(String policyCheckId, PolicyCheckInclude... includes) {
        return api.get("/policy-checks/{}", policyCheckId).include(includes).one(PolicyCheck::new);
    }

    /** Lets the run go on despite a soft failure. */
    public PolicyCheck override(String policyCheckId) {
        return api.post("/policy-checks/{}/actions/override", policyCheckId).one(PolicyCheck::new);
    }

    /** Is {@link #override(String)} with a reason for the run's timeline. */
    public PolicyCheck override(String policyCheckId, String comment) {
        return api.post("/policy-checks/{}/actions/override", policyCheckId)
                .body(Value.emptyMap().with("comment", comment))
                .one(PolicyCheck::new);
    }

    /** Fetches what the policies printed. Call it once the check is over: until then the text is empty or partial. */
    public String logs(String policyCheckId) {
        return api.get("/policy-checks/{}/output", policyCheckId).send().text();
    }
}
