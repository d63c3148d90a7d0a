package dev.waybill.tfe.teams;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.organizations.OrganizationMembership;
import java.util.Collection;

/**
 * Calls on teams and their members. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/teams">API's page</a>.
 */
public final class Teams {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#teams()} does, which is the usual way here. */
    public Teams(Api api) {
        this.api = api;
    }

    /** Lists the teams of an organization that the caller can see. */
    public PagedList<Team> list(String organization) {
        return list(organization, TeamListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<Team> list(String organization, TeamListOptions options) {
        return api.get("/organizations/{}/teams", organization).query(options).list(Team::new);
    }

    /** Reads a team. */
    public Team read(String teamId, TeamInclude... includes) {
        return api.get("/teams/{}", teamId).include(includes).one(Team::new);
    }

    /** Creates a team with no members. */
    public Team create(String organization, TeamOptions options) {
        return api.post("/organizations/{}/teams", organization)
                .body("teams", options)
                .one(Team::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public Team update(String teamId, TeamOptions options) {
        return api.patch("/teams/{}", teamId).body("teams", teamId, options).one(Team::new);
    }

    /** Deletes a team, with its access and its tokens. */
    public void delete(String teamId) {
        api.delete("/teams/{}", teamId).send();
    }

    /** Lists a team's members, those only invited included. */
    public PagedList<OrganizationMembership> listMemberships(String teamId) {
        return listMemberships(teamId, TeamMemberListOptions.builder().build());
    }

    /** Is {@link #listMemberships(String)} for those that match. */
    public PagedList<OrganizationMembership> listMemberships(String teamId, TeamMemberListOptions options) {
        return api.get("/teams/{}/relationships/organization-memberships", teamId)
                .query(options)
                .list(OrganizationMembership::new);
    }

    /** Adds people by organization membership, which works before they accept their invitation. */
    public void addMemberships(String teamId, Collection<String> membershipIds) {
        api.post("/teams/{}/relationships/organization-memberships", teamId)
                .identifiers("organization-memberships", membershipIds)
                .send();
    }

    /** Removes people by organization membership. They stay in the organization. */
    public void removeMemberships(String teamId, Collection<String> membershipIds) {
        api.delete("/teams/{}/relationships/organization-memberships", teamId)
                .identifiers("organization-memberships", membershipIds)
                .send();
    }

    /** Adds people who have already joined the organization. */
    public void addUsers(String teamId, Collection<String> usernames) {
        api.post("/teams/{}/relationships/users", teamId)
                .identifiers("users", usernames)
                .send();
    }

    /** Removes people from the team. They stay in the organization. */
    public void removeUsers(String teamId, Collection<String> usernames) {
        api.delete("/teams/{}/relationships/users", teamId)
                .identifiers("users", usernames)
                .send();
    }
}
