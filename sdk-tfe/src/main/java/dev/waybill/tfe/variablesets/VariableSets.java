package dev.waybill.tfe.variablesets;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;

/**
 * Calls on variable sets and where they apply. Their contents are under {@link VariableSetVariables}. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/variable-sets">API's page</a>.
 */
public final class VariableSets {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#variableSets()} does, which is the usual way here. */
    public VariableSets(Api api) {
        this.api = api;
    }

    /** Lists an organization's sets. */
    public PagedList<VariableSet> list(String organization) {
        return list(organization, VariableSetListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<VariableSet> list(String organization, VariableSetListOptions options) {
        return api.get("/organizations/{}/varsets", organization).query(options).list(VariableSet::new);
    }

    /** Lists the sets of a project. */
    public PagedList<VariableSet> listForProject(String projectId) {
        return listForProject(projectId, VariableSetListOptions.builder().build());
    }

    /** Is {@link #listForProject(String)} for those that match. */
    public PagedList<VariableSet> listForProject(String projectId, VariableSetListOptions options) {
        return api.get("/projects/{}/varsets", projectId).query(options).list(VariableSet::new);
    }

    /** Lists the sets in force on a workspace, global ones and its project's included. */
    public PagedList<VariableSet> listForWorkspace(String workspaceId) {
        return listForWorkspace(workspaceId, VariableSetListOptions.builder().build());
    }

    /** Is {@link #listForWorkspace(String)} for those that match. */
    public PagedList<VariableSet> listForWorkspace(String workspaceId, VariableSetListOptions options) {
        return api.get("/workspaces/{}/varsets", workspaceId).query(options).list(VariableSet::new);
    }

    /** Lists the sets that could be attached to a workspace. */
    public PagedList<VariableSet> listApplicable(String workspaceId) {
        return listApplicable(workspaceId, VariableSetListOptions.builder().build());
    }

    /** Is {@link #listApplicable(String)} for those that match. */
    public PagedList<VariableSet> listApplicable(String workspaceId, VariableSetListOptions options) {
        return api.get("/workspaces/{}/applicable-varsets", workspaceId)
                .query(options)
                .list(VariableSet::new);
    }

    /** Reads a set. */
    public VariableSet read(String variableSetId, VariableSetInclude... includes) {
        return api.get("/varsets/{}", variableSetId).include(includes).one(VariableSet::new);
    }

    /** Creates a set. */
    public VariableSet create(String organization, VariableSetOptions options) {
        return api.post("/organizations/{}/varsets", organization)
                .body("varsets", options)
                .one(VariableSet::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public VariableSet update(String variableSetId, VariableSetOptions options) {
        return api.patch("/varsets/{}", variableSetId)
                .body("varsets", variableSetId, options)
                .one(VariableSet::new);
    }

    /** Deletes a set and its variables. */
    public void delete(String variableSetId) {
        api.delete("/varsets/{}", variableSetId).send();
    }

    /** Attaches a set to more workspaces. */
    public void applyToWorkspaces(String variableSetId, Collection<String> workspaceIds) {
        api.post("/varsets/{}/relationships/workspaces", variableSetId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Detaches a set from workspaces. */
    public void removeFromWorkspaces(String variableSetId, Collection<String> workspaceIds) {
        api.delete("/varsets/{}/relationships/workspaces", variableSetId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Attaches a set to more projects, and so to all their workspaces. */
    public void applyToProjects(String variableSetId, Collection<String> projectIds) {
        api.post("/varsets/{}/relationships/projects", variableSetId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Detaches a set from projects. */
    public void removeFromProjects(String variableSetId, Collection<String> projectIds) {
        api.delete("/varsets/{}/relationships/projects", variableSetId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Attaches a set to more Stacks. */
    public void applyToStacks(String variableSetId, Collection<String> stackIds) {
        api.post("/varsets/{}/relationships/stacks", variableSetId)
                .identifiers("stacks", stackIds)
                .send();
    }

    /** Detaches a set from Stacks. */
    public void removeFromStacks(String variableSetId, Collection<String> stackIds) {
        api.delete("/varsets/{}/relationships/stacks", variableSetId)
                .identifiers("stacks", stackIds)
                .send();
    }
}
