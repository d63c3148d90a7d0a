package dev.waybill.tfe.teams;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.organizations.OrganizationMembership;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A group of an organization's members, to which access is granted. */
public final class Team extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Team(ApiObject source) {
        super(source);
    }

    /** Returns the name, unique in the organization. */
    public String name() {
        return text("name");
    }

    /** Returns what the team is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns who can see the team. */
    public Optional<TeamVisibility> visibility() {
        return optionalChoice("visibility", TeamVisibility::of);
    }

    /** Returns how many members it has. */
    public int usersCount() {
        return integer("users-count");
    }

    /** Returns how many of its members are people. */
    public Optional<Integer> nonServiceUsersCount() {
        return optionalInteger("non-service-users-count");
    }

    /** Tells whether members, and not only owners, may manage the team's tokens. */
    public boolean allowMemberTokenManagement() {
        return flag("allow-member-token-management");
    }

    /** Returns the rights that the team holds across the organization. */
    public Set<OrganizationPermission> organizationAccess() {
        return read("organization-access", "an object of booleans", Team::granted)
                .orElse(Set.of());
    }

    /** Returns the identity provider's id for the team. */
    public Optional<String> ssoTeamId() {
        return optionalText("sso-team-id");
    }

    /** Tells whether a SCIM group decides the membership. */
    public boolean scimLinked() {
        return flag("scim-linked");
    }

    /** Returns the linked SCIM group. */
    public Optional<String> scimGroupName() {
        return optionalText("scim-group-name");
    }

    /** Tells whether changes to the SCIM group are being held back. */
    public boolean scimSyncPaused() {
        return flag("scim-sync-paused");
    }

    /** Returns when SCIM last changed the team. */
    public Optional<Instant> scimUpdatedAt() {
        return optionalTime("scim-updated-at");
    }

    /** Returns the name of the matching HCP group. */
    public Optional<String> hcpResourceName() {
        return optionalText("hcp-resource-name");
    }

    /** Tells whether it is managed through HCP. */
    public boolean isUnified() {
        return flag("is-unified");
    }

    /** Returns what the token may do with this team. */
    public TeamPermissions permissions() {
        return view("permissions", TeamPermissions::new);
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the members. */
    public RelatedList<User> users() {
        return relatedList("users", User::new);
    }

    /** Returns the members' organization memberships. */
    public RelatedList<OrganizationMembership> organizationMemberships() {
        return relatedList("organization-memberships", OrganizationMembership::new);
    }

    private static Set<OrganizationPermission> granted(Value flags) {
        return flags.asMap().entrySet().stream()
                .filter(flag -> !flag.getValue().isNull() && flag.getValue().asBoolean())
                .map(flag -> OrganizationPermission.of(flag.getKey()))
                .collect(Collectors.toUnmodifiableSet());
    }
}
