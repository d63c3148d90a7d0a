package dev.waybill.tfe.variables;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.ValidationException;
import java.util.List;
import java.util.Map;

/**
 * Creates, reads, changes and deletes the variables of a workspace. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/workspace-variables">API's
 * page</a>.
 */
public final class Variables {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#variables()} does, which is the usual way here. */
    public Variables(Api api) {
        this.api = api;
    }

    /** Lists the workspace's own variables. */
    public PagedList<Variable> list(String workspaceId) {
        return api.get("/workspaces/{}/vars", workspaceId).unpaged().list(Variable::new);
    }

    /** Lists the workspace's own variables together with those that variable sets give it. */
    public PagedList<Variable> listAll(String workspaceId) {
        return api.get("/workspaces/{}/all-vars", workspaceId).unpaged().list(Variable::new);
    }

    /**
     * Creates a variable.
     *
     * @throws ValidationException if its key is taken in that category
     */
    public Variable create(String workspaceId, VariableOptions options) {
        return api.post("/workspaces/{}/vars", workspaceId)
                .body("vars", options)
                .one(Variable::new);
    }

    /** Reads a variable by id. */
    public Variable read(String workspaceId, String variableId) {
        return api.get("/workspaces/{}/vars/{}", workspaceId, variableId).one(Variable::new);
    }

    /** Changes the fields that the options hold and leaves the others. */
    public Variable update(String workspaceId, String variableId, VariableOptions options) {
        return api.patch("/workspaces/{}/vars/{}", workspaceId, variableId)
                .body("vars", variableId, options)
                .one(Variable::new);
    }

    /** Changes several variables, given by id, in one request. Older servers answer 404. */
    public void updateAll(String workspaceId, Map<String, VariableOptions> changes) {
        api.patch("/workspaces/{}/relationships/vars", workspaceId)
                .bodies("vars", changes)
                .send();
    }

    /**
     * Deletes a variable and creates another, which is the only way to make a sensitive one readable again. Nothing
     * carries over, and the id changes. Between the two requests, or if the second fails, the variable is missing.
     *
     * @throws InvalidInputException before anything is deleted, unless the options hold a key, a category and a value
     */
    public Variable replace(String workspaceId, String variableId, VariableOptions options) {
        for (String field : List.of("key", "category", "value")) {
            if (options.attributes().find(field).isEmpty()) {
                throw new InvalidInputException("Cannot replace the variable " + variableId + ": the options have no "
                        + field + ", and nothing carries over from the old one. Set it.");
            }
        }
        delete(workspaceId, variableId);
        return create(workspaceId, options);
    }

    /** Deletes a variable. */
    public void delete(String workspaceId, String variableId) {
        api.delete("/workspaces/{}/vars/{}", workspaceId, variableId).send();
    }
}
