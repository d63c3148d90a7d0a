package dev.waybill.tfe.teams;

import dev.waybill.core.Value;
import dev.waybill.tfe.Options;

/** The settings of a team to create or change. Creating needs a name. */
public final class TeamOptions extends Options {
    private TeamOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the team: letters, digits, hyphens and underscores. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Says what the team is for. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /** Sets who can see the team. A new team is secret by default. */
        public Builder visibility(TeamVisibility visibility) {
            return set("visibility", visibility);
        }

        /** Sets the identity provider's id for the team. */
        public Builder ssoTeamId(String ssoTeamId) {
            return set("sso-team-id", ssoTeamId);
        }

        /** Unlinks the team from the identity provider. */
        public Builder clearSsoTeamId() {
            return clear("sso-team-id");
        }

        /** Sets whether members, and not only owners, may manage the team's tokens. */
        public Builder allowMemberTokenManagement(boolean enabled) {
            return set("allow-member-token-management", enabled);
        }

        /** Grants or withdraws one right across the organization, and leaves the others. */
        public Builder organizationAccess(OrganizationPermission permission, boolean granted) {
            return set(Value.pathOf("organization-access", permission.value()), granted);
        }

        /** Takes an immutable snapshot. */
        public TeamOptions build() {
            return new TeamOptions(this);
        }
    }
}
