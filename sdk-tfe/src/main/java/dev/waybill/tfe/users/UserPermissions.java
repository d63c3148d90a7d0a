package dev.waybill.tfe.users;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with an account. */
public final class UserPermissions extends View {
    UserPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may see the profile. */
    public boolean canViewProfile() {
        return flag("can-view-profile");
    }

    /** Tells whether it may change the account. */
    public boolean canUpdateUser() {
        return flag("can-update-user");
    }

    /** Tells whether it may change the email address. */
    public boolean canChangeEmail() {
        return flag("can-change-email");
    }

    /** Tells whether it may change the sign-in name. */
    public boolean canChangeUsername() {
        return flag("can-change-username");
    }

    /** Tells whether it may change the password. */
    public boolean canChangePassword() {
        return flag("can-change-password");
    }

    /** Tells whether it may end browser sessions. */
    public boolean canManageSessions() {
        return flag("can-manage-sessions");
    }

    /** Tells whether it may create and revoke the user's tokens. */
    public boolean canManageUserTokens() {
        return flag("can-manage-user-tokens");
    }

    /** Tells whether it may link and unlink HCP accounts. */
    public boolean canManageHcpAccounts() {
        return flag("can-manage-hcp-accounts");
    }

    /** Tells whether it may get two-factor authentication back by unlinking from HCP. */
    public boolean canReenableTwoFactorByUnlinking() {
        return flag("can-reenable-2fa-by-unlinking");
    }

    /** Tells whether it may create an organization. */
    public boolean canCreateOrganizations() {
        return flag("can-create-organizations") || flag("can-create-organization");
    }

    /** Tells whether it may list the installation's organizations. */
    public boolean canViewOrganizations() {
        return flag("can-view-organizations");
    }

    /** Tells whether it may see the installation's settings. */
    public boolean canViewSettings() {
        return flag("can-view-settings");
    }

    /** Tells whether it may see its general settings. */
    public boolean canViewGeneralSettings() {
        return flag("can-view-general-settings");
    }

    /** Tells whether it may see its mail settings. */
    public boolean canViewSmtpSettings() {
        return flag("can-view-smtp-settings");
    }

    /** Tells whether it may see its text message settings. */
    public boolean canViewTwilioSettings() {
        return flag("can-view-twilio-settings");
    }

    /** Tells whether it may see its SAML settings. */
    public boolean canViewSamlSettings() {
        return flag("can-view-saml-settings");
    }

    /** Tells whether it may see its customized texts. */
    public boolean canViewCustomizationSettings() {
        return flag("can-view-customization-settings");
    }

    /** Tells whether it may see its cost estimation settings. */
    public boolean canViewCostEstimationSettings() {
        return flag("can-view-cost-estimation-settings");
    }

    /** Tells whether it may list all its workspaces. */
    public boolean canViewAdminWorkspaces() {
        return flag("can-view-admin-workspaces");
    }

    /** Tells whether it may list all its runs. */
    public boolean canViewAdminRuns() {
        return flag("can-view-admin-runs");
    }

    /** Tells whether it may see its Terraform and policy tool versions. */
    public boolean canViewToolVersions() {
        return flag("can-view-tool-versions");
    }

    /** Tells whether it may add tool versions. */
    public boolean canCreateToolVersions() {
        return flag("can-create-tool-versions");
    }

    /** Tells whether it may query its database. */
    public boolean canUseSqlRunner() {
        return flag("can-use-sql-runner");
    }
}
