package dev.waybill.tfe.costestimates;

import dev.waybill.tfe.Api;

/**
 * Calls on runs' cost estimates. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/cost-estimates">API's page</a>.
 */
public final class CostEstimates {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#costEstimates()} does, which is the usual way here. */
    public CostEstimates(Api api) {
        this.api = api;
    }

    /** Reads an estimate. */
    public CostEstimate read(String costEstimateId) {
        return api.get("/cost-estimates/{}", costEstimateId).one(CostEstimate::new);
    }

    /** Fetches the estimator's output. Call it once the estimate is over: until then the text is empty or partial. */
    public String logs(String costEstimateId) {
        return api.get("/cost-estimates/{}/output", costEstimateId).send().text();
    }
}
