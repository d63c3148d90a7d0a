package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.costestimates.CostEstimate;
import dev.waybill.tfe.policies.PolicyEvaluation;
import dev.waybill.tfe.runs.Run;
import java.time.Instant;
import java.util.Map;

/** The tasks and policy evaluations of one run at one stage. */
public final class TaskStage extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TaskStage(ApiObject source) {
        super(source);
    }

    /** Returns the point in the run. */
    public Stage stage() {
        return choice("stage", Stage::of);
    }

    /** Returns how far it has got. */
    public TaskStageStatus status() {
        return choice("status", TaskStageStatus::of);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code passed-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Tells whether the run can be let through despite a failure here. */
    public boolean isOverridable() {
        return flag("actions.is-overridable");
    }

    /** Returns what the token may do with this task stage. */
    public TaskStagePermissions permissions() {
        return view("permissions", TaskStagePermissions::new);
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Instant updatedAt() {
        return time("updated-at");
    }

    /** Returns the run. */
    public Related<Run> run() {
        return related("run", Run::new);
    }

    /** Returns the cost estimate made in this stage. */
    public Related<CostEstimate> costEstimate() {
        return related("cost-estimate", CostEstimate::new);
    }

    /** Returns the tasks' results. */
    public RelatedList<TaskResult> taskResults() {
        return relatedList("task-results", TaskResult::new);
    }

    /** Returns the policy evaluations. */
    public RelatedList<PolicyEvaluation> policyEvaluations() {
        return relatedList("policy-evaluations", PolicyEvaluation::new);
    }
}
