package dev.waybill.tfe.teams;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on teams' access to single workspaces. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/team-access">API's page</a>.
 */
public final class TeamAccesses {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#teamAccess()} does, which is the usual way here. */
    public TeamAccesses(Api api) {
        this.api = api;
    }

    /** Lists the access granted on a workspace itself, not that which comes through its project. */
    public PagedList<TeamAccess> list(String workspaceId) {
        return api.get("/team-workspaces")
                .query("filter[workspace][id]", workspaceId)
                .list(TeamAccess::new);
    }

    /** Lists the workspaces on which a team has been granted access. */
    public PagedList<TeamAccess> listForTeam(String teamId) {
        return api.get("/team-workspaces").query("filter[team][id]", teamId).list(TeamAccess::new);
    }

    /** Reads one grant. */
    public TeamAccess read(String accessId) {
        return api.get("/team-workspaces/{}", accessId).one(TeamAccess::new);
    }

    /** Grants a team access to a workspace. A team has at most one grant on each. */
    public TeamAccess add(String workspaceId, String teamId, TeamAccessOptions options) {
        return api.post("/team-workspaces")
                .body("team-workspaces", options)
                .relate("workspace", "workspaces", workspaceId)
                .relate("team", "teams", teamId)
                .one(TeamAccess::new);
    }

    /** Changes a grant. */
    public TeamAccess update(String accessId, TeamAccessOptions options) {
        return api.patch("/team-workspaces/{}", accessId)
                .body("team-workspaces", accessId, options)
                .one(TeamAccess::new);
    }

    /** Withdraws a grant. */
    public void remove(String accessId) {
        api.delete("/team-workspaces/{}", accessId).send();
    }
}
