package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.teams.Team;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A person's place in an organization, from the invitation on. */
public final class OrganizationMembership extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public OrganizationMembership(ApiObject source) {
        super(source);
    }

    /** Tells whether the invitation has been accepted. */
    public MembershipStatus status() {
        return choice("status", MembershipStatus::of);
    }

    /** Returns the address that was invited. */
    public Optional<String> email() {
        return optionalText("email");
    }

    /** Returns when the invitation was made. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Tells whether the organization demands two-factor authentication. */
    public boolean isTwoFactorRequired() {
        return flag("is-org-two-factor-required");
    }

    /** Returns the member. */
    public Related<User> user() {
        return related("user", User::new);
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the teams that the member is in. */
    public RelatedList<Team> teams() {
        return relatedList("teams", Team::new);
    }

    /** Returns the SCIM identity that provisioned the member. */
    public Related<ApiObject> scimIdentity() {
        return related("scim-identity", Function.identity());
    }
}
