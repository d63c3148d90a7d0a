package dev.waybill.tfe.projects;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;
import java.util.Optional;

/**
 * Calls on projects. Their tags are under {@link dev.waybill.tfe.tags.TagBindings}. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/projects">API's page</a>.
 */
public final class Projects {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#projects()} does, which is the usual way here. */
    public Projects(Api api) {
        this.api = api;
    }

    /** Lists an organization's projects. */
    public PagedList<Project> list(String organization) {
        return list(organization, ProjectListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Project> list(String organization, ProjectListOptions options) {
        return api.get("/organizations/{}/projects", organization)
                .query(options)
                .list(Project::new);
    }

    /** Reads a project. */
    public Project read(String projectId, ProjectInclude... includes) {
        return api.get("/projects/{}", projectId).include(includes).one(Project::new);
    }

    /** Reads a project, or returns empty if there is none that the token may see. */
    public Optional<Project> find(String projectId) {
        return api.get("/projects/{}", projectId).find(Project::new);
    }

    /** Creates a project. */
    public Project create(String organization, ProjectOptions options) {
        return api.post("/organizations/{}/projects", organization)
                .body("projects", options)
                .one(Project::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public Project update(String projectId, ProjectOptions options) {
        return api.patch("/projects/{}", projectId)
                .body("projects", projectId, options)
                .one(Project::new);
    }

    /** Deletes a project. The server refuses while it holds workspaces or Stacks. */
    public void delete(String projectId) {
        api.delete("/projects/{}", projectId).send();
    }

    /** Moves workspaces into a project. If the caller may not move one of them, none is moved. */
    public void moveWorkspaces(String projectId, Collection<String> workspaceIds) {
        api.post("/projects/{}/relationships/workspaces", projectId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }
}
