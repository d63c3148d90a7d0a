package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls that attach run tasks to workspaces. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run-tasks/run-tasks">API's
 * page</a>.
 */
public final class WorkspaceRunTasks {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#workspaceRunTasks()} does, which is the usual way here. */
    public WorkspaceRunTasks(Api api) {
        this.api = api;
    }

    /** Lists the tasks attached to a workspace. */
    public PagedList<WorkspaceRunTask> list(String workspaceId) {
        return api.get("/workspaces/{}/tasks", workspaceId).list(WorkspaceRunTask::new);
    }

    /** Lists a task's attachments to all workspaces. */
    public PagedList<WorkspaceRunTask> listForTask(String taskId) {
        return api.get("/tasks/{}/relationships/workspace-tasks", taskId).list(WorkspaceRunTask::new);
    }

    /** Reads an attachment. */
    public WorkspaceRunTask read(String workspaceId, String workspaceTaskId) {
        return api.get("/workspaces/{}/tasks/{}", workspaceId, workspaceTaskId).one(WorkspaceRunTask::new);
    }

    /** Attaches a task to a workspace. */
    public WorkspaceRunTask create(String workspaceId, String taskId, WorkspaceRunTaskOptions options) {
        return api.post("/workspaces/{}/tasks", workspaceId)
                .body("workspace-tasks", options)
                .relate("task", "tasks", taskId)
                .one(WorkspaceRunTask::new);
    }

    /** Changes an attachment's stages or enforcement level. */
    public WorkspaceRunTask update(String workspaceId, String workspaceTaskId, WorkspaceRunTaskOptions options) {
        return api.patch("/workspaces/{}/tasks/{}", workspaceId, workspaceTaskId)
                .body("workspace-tasks", workspaceTaskId, options)
                .one(WorkspaceRunTask::new);
    }

    /** Detaches a task. The task itself stays. */
    public void delete(String workspaceId, String workspaceTaskId) {
        api.delete("/workspaces/{}/tasks/{}", workspaceId, workspaceTaskId).send();
    }
}
