package dev.waybill.tfe.admin;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;

/**
 * Calls on any workspace or run of the installation. The server sends only a few fields of each, such as the
 * name, the lock and the status. Thread-safe.
 *
 * @since 0.2
 */
public final class AdminWorkspaces {

    private final Api api;

    AdminWorkspaces(Api api) {
        this.api = api;
    }

    /** Lists all workspaces. */
    public PagedList<Workspace> list() {
        return list(AdminListOptions.builder().build());
    }

    /** Is {@link #list()} for those that match. */
    public PagedList<Workspace> list(AdminListOptions options) {
        return api.get("/admin/workspaces").query(options).list(Workspace::new);
    }

    /** Reads a workspace. */
    public Workspace read(String workspaceId) {
        return api.get("/admin/workspaces/{}", workspaceId).one(Workspace::new);
    }

    /** Deletes a workspace with its state, and leaves the infrastructure unmanaged. */
    public void forceDelete(String workspaceId) {
        api.delete("/admin/workspaces/{}", workspaceId).send();
    }

    /** Lists all runs. */
    public PagedList<Run> listRuns() {
        return listRuns(AdminListOptions.builder().build());
    }

    /** Is {@link #listRuns()} for those that match. */
    public PagedList<Run> listRuns(AdminListOptions options) {
        return api.get("/admin/runs").query(options).list(Run::new);
    }

    /** Ends a run at once, which can lose the state of an apply. */
    public void forceCancelRun(String runId, String comment) {
        api.post("/admin/runs/{}/actions/force-cancel", runId)
                .body(Value.emptyMap().with("comment", comment))
                .send();
    }
}
