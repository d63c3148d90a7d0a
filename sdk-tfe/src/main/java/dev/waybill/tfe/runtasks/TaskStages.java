package dev.waybill.tfe.runtasks;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the stages at which a run waits for tasks and policies. Thread-safe.
 *
 * <p>See the <a
 * href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run-tasks/run-task-stages-and-results">API's
 * page</a>.
 */
public final class TaskStages {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#taskStages()} does, which is the usual way here. */
    public TaskStages(Api api) {
        this.api = api;
    }

    /** Lists a run's stages. */
    public PagedList<TaskStage> list(String runId) {
        return api.get("/runs/{}/task-stages", runId).list(TaskStage::new);
    }

    /** Reads a stage. */
    public TaskStage read(String taskStageId, TaskStageInclude... includes) {
        return api.get("/task-stages/{}", taskStageId).include(includes).one(TaskStage::new);
    }

    /** Lets the run go on despite a failure in a stage that awaits an override. */
    public TaskStage override(String taskStageId) {
        return api.post("/task-stages/{}/actions/override", taskStageId).one(TaskStage::new);
    }

    /** Is {@link #override(String)} with a reason for the run's timeline. */
    public TaskStage override(String taskStageId, String comment) {
        return api.post("/task-stages/{}/actions/override", taskStageId)
                .body(Value.emptyMap().with("comment", comment))
                .one(TaskStage::new);
    }
}
