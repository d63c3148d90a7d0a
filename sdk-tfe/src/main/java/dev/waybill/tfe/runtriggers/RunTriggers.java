package dev.waybill.tfe.runtriggers;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Map;

/**
 * Calls on run triggers. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/run-triggers">API's page</a>.
 */
public final class RunTriggers {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#runTriggers()} does, which is the usual way here. */
    public RunTriggers(Api api) {
        this.api = api;
    }

    /** Lists the triggers into or out of a workspace. Includes work for inbound triggers only. */
    public PagedList<RunTrigger> list(
            String workspaceId, RunTriggerDirection direction, RunTriggerInclude... includes) {
        return api.get("/workspaces/{}/run-triggers", workspaceId)
                .query("filter[run-trigger][type]", direction)
                .include(includes)
                .list(RunTrigger::new);
    }

    /** Has every successful apply in the source queue a run in the workspace, which can have 20 sources. */
    public RunTrigger create(String workspaceId, String sourceWorkspaceId) {
        return api.post("/workspaces/{}/run-triggers", workspaceId)
                .data(Map.of("type", "run-triggers"))
                .relate("sourceable", "workspaces", sourceWorkspaceId)
                .one(RunTrigger::new);
    }

    /** Reads a trigger. */
    public RunTrigger read(String runTriggerId, RunTriggerInclude... includes) {
        return api.get("/run-triggers/{}", runTriggerId).include(includes).one(RunTrigger::new);
    }

    /** Deletes a trigger. */
    public void delete(String runTriggerId) {
        api.delete("/run-triggers/{}", runTriggerId).send();
    }
}
