package dev.waybill.tfe.organizations;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;
import java.util.Map;

/**
 * Invites people to an organization, and removes them. Thread-safe.
 *
 * @since 0.2
 */
public final class Memberships {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#memberships()} does, which is the usual way here. */
    public Memberships(Api api) {
        this.api = api;
    }

    /** Lists an organization's members and invitations. */
    public PagedList<OrganizationMembership> list(String organization) {
        return list(organization, MembershipListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<OrganizationMembership> list(String organization, MembershipListOptions options) {
        return api.get("/organizations/{}/organization-memberships", organization)
                .query(options)
                .list(OrganizationMembership::new);
    }

    /** Lists the memberships of the token's own user. */
    public PagedList<OrganizationMembership> listOwn(MembershipInclude... includes) {
        return api.get("/organization-memberships").include(includes).list(OrganizationMembership::new);
    }

    /** Reads a membership. */
    public OrganizationMembership read(String membershipId, MembershipInclude... includes) {
        return api.get("/organization-memberships/{}", membershipId)
                .include(includes)
                .one(OrganizationMembership::new);
    }

    /** Sends an invitation to join at least one team. */
    public OrganizationMembership invite(String organization, String email, Collection<String> teamIds) {
        return api.post("/organizations/{}/organization-memberships", organization)
                .attributes("organization-memberships", Map.of("email", email))
                .relateAll("teams", "teams", teamIds)
                .one(OrganizationMembership::new);
    }

    /** Removes a member from the organization and all its teams, or withdraws an invitation. */
    public void delete(String membershipId) {
        api.delete("/organization-memberships/{}", membershipId).send();
    }
}
