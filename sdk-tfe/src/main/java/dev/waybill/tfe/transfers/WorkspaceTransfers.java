package dev.waybill.tfe.transfers;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Moves workspaces between organizations. A transfer ends by deleting the source workspace. Thread-safe.
 *
 * @since 0.2
 */
public final class WorkspaceTransfers {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#workspaceTransfers()} does, which is the usual way here. */
    public WorkspaceTransfers(Api api) {
        this.api = api;
    }

    /** Lists the transfers that the token may see. */
    public PagedList<WorkspaceTransfer> list() {
        return api.get("/workspace-transfers").list(WorkspaceTransfer::new);
    }

    /** Reads a transfer, with its events. */
    public WorkspaceTransfer read(String transferId) {
        return api.get("/workspace-transfers/{}", transferId)
                .query("include", "events")
                .one(WorkspaceTransfer::new);
    }

    /** Queues a transfer. By default it pauses before it deletes the source. */
    public WorkspaceTransfer create(WorkspaceTransferOptions options) {
        return api.post("/workspace-transfers")
                .body("workspace-transfers", options)
                .one(WorkspaceTransfer::new);
    }

    /** Lets a paused transfer go on, and so delete the source workspace. */
    public WorkspaceTransfer resume(String transferId) {
        return api.post("/workspace-transfers/{}/actions/resume", transferId).one(WorkspaceTransfer::new);
    }

    /** Stops a transfer that has not begun to delete the source. */
    public WorkspaceTransfer cancel(String transferId) {
        return api.post("/workspace-transfers/{}/actions/cancel", transferId).one(WorkspaceTransfer::new);
    }
}
