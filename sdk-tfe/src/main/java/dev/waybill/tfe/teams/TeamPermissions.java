package dev.waybill.tfe.teams;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a team. */
public final class TeamPermissions extends View {
    TeamPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may rename the team. */
    public boolean canUpdateName() {
        return flag("can-update-name");
    }

    /** Tells whether it may delete the team. */
    public boolean canDestroy() {
        return flag("can-destroy");
    }

    /** Tells whether it may add and remove members. */
    public boolean canUpdateMembership() {
        return flag("can-update-membership");
    }

    /** Tells whether it may change the team's rights across the organization. */
    public boolean canUpdateOrganizationAccess() {
        return flag("can-update-organization-access");
    }

    /** Tells whether it may change who can see the team. */
    public boolean canUpdateVisibility() {
        return flag("can-update-visibility");
    }

    /** Tells whether it may link the team to an identity provider. */
    public boolean canUpdateSsoTeamId() {
        return flag("can-update-sso-team-id");
    }

    /** Tells whether it may list the team's tokens. */
    public boolean canViewApiToken() {
        return flag("can-view-api-token");
    }

    /** Tells whether it may create and revoke the team's tokens. */
    public boolean canUpdateApiToken() {
        return flag("can-update-api-token");
    }

    /** Tells whether it may decide whether members manage those tokens. */
    public boolean canUpdateMemberTokenManagement() {
        return flag("can-update-member-token-management");
    }
}
