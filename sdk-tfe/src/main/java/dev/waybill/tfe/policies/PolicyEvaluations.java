package dev.waybill.tfe.policies;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the policy evaluations in runs' task stages. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/policy-evaluations">API's page</a>.
 */
public final class PolicyEvaluations {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#policyEvaluations()} does, which is the usual way here. */
    public PolicyEvaluations(Api api) {
        this.api = api;
    }

    /** Lists a stage's evaluations. */
    public PagedList<PolicyEvaluation> list(String taskStageId) {
        return api.get("/task-stages/{}/policy-evaluations", taskStageId).list(PolicyEvaluation::new);
    }

    /** Reads an evaluation. */
    public PolicyEvaluation read(String policyEvaluationId) {
        return api.get("/policy-evaluations/{}", policyEvaluationId).one(PolicyEvaluation::new);
    }

    /** Lists an evaluation's results, one for each policy set. */
    public PagedList<PolicySetOutcome> listOutcomes(String policyEvaluationId) {
        return listOutcomes(
                policyEvaluationId, PolicySetOutcomeListOptions.builder().build());
    }

    /** Is {@link #listOutcomes(String)} for those that match. */
    public PagedList<PolicySetOutcome> listOutcomes(String policyEvaluationId, PolicySetOutcomeListOptions options) {
        return api.get("/policy-evaluations/{}/policy-set-outcomes", policyEvaluationId)
                .query(options)
                .list(PolicySetOutcome::new);
    }

    /** Reads one policy set's result. */
    public PolicySetOutcome readOutcome(String outcomeId) {
        return api.get("/policy-set-outcomes/{}", outcomeId).one(PolicySetOutcome::new);
    }
}
