package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the run tasks registered with an organization. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run-tasks/run-tasks">API's
 * page</a>.
 */
public final class RunTasks {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#runTasks()} does, which is the usual way here. */
    public RunTasks(Api api) {
        this.api = api;
    }

    /** Lists an organization's tasks. */
    public PagedList<RunTask> list(String organization, RunTaskInclude... includes) {
        return api.get("/organizations/{}/tasks", organization)
                .include(includes)
                .list(RunTask::new);
    }

    /** Reads a task. */
    public RunTask read(String taskId, RunTaskInclude... includes) {
        return api.get("/tasks/{}", taskId).include(includes).one(RunTask::new);
    }

    /** Registers a task. The server tests the URL of an enabled one. */
    public RunTask create(String organization, RunTaskOptions options) {
        RunTaskOptions categorized =
                RunTaskOptions.builder().category("task").copy(options).build();
        return api.post("/organizations/{}/tasks", organization)
                .body("tasks", categorized)
                .one(RunTask::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public RunTask update(String taskId, RunTaskOptions options) {
        return api.patch("/tasks/{}", taskId).body("tasks", taskId, options).one(RunTask::new);
    }

    /** Deletes a task. */
    public void delete(String taskId) {
        api.delete("/tasks/{}", taskId).send();
    }

    /** Lists the ready-made tasks that partners offer. */
    public PagedList<RunTaskIntegration> listIntegrations() {
        return listIntegrations(RunTaskIntegrationListOptions.builder().build());
    }

    /** Is {@link #listIntegrations()} for those that match. */
    public PagedList<RunTaskIntegration> listIntegrations(RunTaskIntegrationListOptions options) {
        return api.get("/tasks/integrations").query(options).list(RunTaskIntegration::new);
    }
}
