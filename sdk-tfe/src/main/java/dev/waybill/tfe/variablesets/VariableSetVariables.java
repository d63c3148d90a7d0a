package dev.waybill.tfe.variablesets;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;

/** Calls on the variables inside variable sets. Thread-safe. */
public final class VariableSetVariables {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#variableSetVariables()} does, which is the usual way here. */
    public VariableSetVariables(Api api) {
        this.api = api;
    }

    /** Lists a set's variables. */
    public PagedList<Variable> list(String variableSetId) {
        return api.get("/varsets/{}/relationships/vars", variableSetId)
                .unpaged()
                .list(Variable::new);
    }

    /** Lists a set's variables as one workspace sees them, which shows the ones that are overridden there. */
    public PagedList<Variable> listForWorkspace(String workspaceId, String variableSetId) {
        return api.get("/workspaces/{}/varsets/{}/relationships/vars", workspaceId, variableSetId)
                .unpaged()
                .list(Variable::new);
    }

    /** Reads a variable. */
    public Variable read(String variableSetId, String variableId) {
        return api.get("/varsets/{}/relationships/vars/{}", variableSetId, variableId)
                .one(Variable::new);
    }

    /** Reads a set's variable as one workspace sees it. */
    public Variable readForWorkspace(String workspaceId, String variableSetId, String variableId) {
        return api.get("/workspaces/{}/varsets/{}/relationships/vars/{}", workspaceId, variableSetId, variableId)
                .one(Variable::new);
    }

    /** Adds a variable to a set. */
    public Variable create(String variableSetId, VariableOptions options) {
        return api.post("/varsets/{}/relationships/vars", variableSetId)
                .body("vars", options)
                .one(Variable::new);
    }

    /** Changes what the options name. A sensitive value is kept unless a new one is given. */
    public Variable update(String variableSetId, String variableId, VariableOptions options) {
        return api.patch("/varsets/{}/relationships/vars/{}", variableSetId, variableId)
                .body("vars", variableId, options)
                .one(Variable::new);
    }

    /** Removes a variable from a set. */
    public void delete(String variableSetId, String variableId) {
        api.delete("/varsets/{}/relationships/vars/{}", variableSetId, variableId)
                .send();
    }
}
