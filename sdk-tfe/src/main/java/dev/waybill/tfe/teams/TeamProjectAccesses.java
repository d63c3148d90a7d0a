package dev.waybill.tfe.teams;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on teams' access to projects. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/project-team-access">API's
 * page</a>.
 */
public final class TeamProjectAccesses {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#teamProjectAccess()} does, which is the usual way here. */
    public TeamProjectAccesses(Api api) {
        this.api = api;
    }

    /** Lists the access granted on a project. */
    public PagedList<TeamProjectAccess> list(String projectId) {
        return api.get("/team-projects").query("filter[project][id]", projectId).list(TeamProjectAccess::new);
    }

    /** Lists the projects on which a team has been granted access. */
    public PagedList<TeamProjectAccess> listForTeam(String teamId) {
        return api.get("/team-projects").query("filter[team][id]", teamId).list(TeamProjectAccess::new);
    }

    /** Reads one grant. */
    public TeamProjectAccess read(String accessId) {
        return api.get("/team-projects/{}", accessId).one(TeamProjectAccess::new);
    }

    /** Grants a team access to a project. A team has at most one grant on each. */
    public TeamProjectAccess add(String projectId, String teamId, TeamProjectAccessOptions options) {
        return api.post("/team-projects")
                .body("team-projects", options)
                .relate("project", "projects", projectId)
                .relate("team", "teams", teamId)
                .one(TeamProjectAccess::new);
    }

    /** Changes a grant. */
    public TeamProjectAccess update(String accessId, TeamProjectAccessOptions options) {
        return api.patch("/team-projects/{}", accessId)
                .body("team-projects", accessId, options)
                .one(TeamProjectAccess::new);
    }

    /** Withdraws a grant. */
    public void remove(String accessId) {
        api.delete("/team-projects/{}", accessId).send();
    }
}
