package dev.waybill.tfe.organizations;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with an organization. */
public final class OrganizationPermissions extends View {
    OrganizationPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may change the settings. */
    public boolean canUpdate() {
        return flag("can-update");
    }

    /** Tells whether it may delete the organization. */
    public boolean canDestroy() {
        return flag("can-destroy");
    }

    /** Tells whether it may see the organization at all. */
    public boolean canTraverse() {
        return flag("can-traverse");
    }

    /** Tells whether it may reach the organization through a team. */
    public boolean canAccessViaTeams() {
        return flag("can-access-via-teams");
    }

    /** Tells whether it may see the sign-in settings. */
    public boolean canViewAuthentication() {
        return flag("can-view-authentication");
    }

    /** Tells whether it may set up single sign-on. */
    public boolean canManageSso() {
        return flag("can-manage-sso");
    }

    /** Tells whether it may replace the organization token. */
    public boolean canUpdateApiToken() {
        return flag("can-update-api-token");
    }

    /** Tells whether it may manage the organization's authentication tokens. */
    public boolean canUpdateAuthenticationToken() {
        return flag("can-update-authentication-token");
    }

    /** Tells whether it may see the members. */
    public boolean canViewUsers() {
        return flag("can-view-users");
    }

    /** Tells whether it may invite and remove members. */
    public boolean canManageUsers() {
        return flag("can-manage-users");
    }

    /** Tells whether it may create a team. */
    public boolean canCreateTeam() {
        return flag("can-create-team");
    }

    /** Tells whether it may create a project. */
    public boolean canCreateProject() {
        return flag("can-create-project");
    }

    /** Tells whether it may create a workspace. */
    public boolean canCreateWorkspace() {
        return flag("can-create-workspace");
    }

    /** Tells whether it may create a project through HCP. */
    public boolean canCreateProjectInHcp() {
        return flag("can-create-project-in-hcp");
    }

    /** Tells whether it may manage groups through HCP. */
    public boolean canManageGroupsInHcp() {
        return flag("can-manage-groups-in-hcp");
    }

    /** Tells whether it may change the plan. */
    public boolean canManageSubscription() {
        return flag("can-manage-subscription");
    }

    /** Tells whether it may start a trial. */
    public boolean canStartTrial() {
        return flag("can-start-trial");
    }

    /** Tells whether it may see usage reports. */
    public boolean canViewUsage() {
        return flag("can-view-usage");
    }

    /** Tells whether it may use the explorer. */
    public boolean canViewExplorer() {
        return flag("can-view-explorer");
    }

    /** Tells whether it may manage VCS connections. */
    public boolean canUpdateOauth() {
        return flag("can-update-oauth");
    }

    /** Tells whether it may manage SSH keys. */
    public boolean canUpdateSshKeys() {
        return flag("can-update-ssh-keys");
    }

    /** Tells whether it may manage agent pools. */
    public boolean canUpdateAgentPools() {
        return flag("can-update-agent-pools");
    }

    /** Tells whether it may manage tags. */
    public boolean canManageTags() {
        return flag("can-manage-tags");
    }

    /** Tells whether it may see variable sets. */
    public boolean canReadVarsets() {
        return flag("can-read-varsets");
    }

    /** Tells whether it may manage variable sets. */
    public boolean canManageVarsets() {
        return flag("can-manage-varsets");
    }

    /** Tells whether it may see policies. */
    public boolean canReadPolicies() {
        return flag("can-read-policies");
    }

    /** Tells whether it may manage policies. */
    public boolean canUpdateSentinel() {
        return flag("can-update-sentinel");
    }

    /** Tells whether it may see run tasks. */
    public boolean canReadRunTasks() {
        return flag("can-read-run-tasks");
    }

    /** Tells whether it may manage run tasks. */
    public boolean canManageRunTasks() {
        return flag("can-manage-run-tasks");
    }

    /** Tells whether it may see health assessments. */
    public boolean canReadAssessments() {
        return flag("can-read-assessments");
    }

    /** Tells whether it may change the settings of health assessments. */
    public boolean canManageAssessments() {
        return flag("can-manage-assessments");
    }

    /** Tells whether it may publish a private module. */
    public boolean canCreateModule() {
        return flag("can-create-module");
    }

    /** Tells whether it may publish a private provider. */
    public boolean canCreateProvider() {
        return flag("can-create-provider");
    }

    /** Tells whether it may manage private providers. */
    public boolean canManageCustomProviders() {
        return flag("can-manage-custom-providers");
    }

    /** Tells whether it may add public modules to the registry. */
    public boolean canManagePublicModules() {
        return flag("can-manage-public-modules");
    }

    /** Tells whether it may add public providers to the registry. */
    public boolean canManagePublicProviders() {
        return flag("can-manage-public-providers");
    }

    /** Tells whether it may manage the modules that the organization publishes to everyone. */
    public boolean canManageOrgPublicModules() {
        return flag("can-manage-org-public-modules");
    }

    /** Tells whether it may manage the providers that the organization publishes to everyone. */
    public boolean canManageOrgPublicProviders() {
        return flag("can-manage-org-public-providers");
    }

    /** Tells whether it may make workspaces from no-code modules. */
    public boolean canDeployNoCodeModules() {
        return flag("can-deploy-no-code-modules");
    }

    /** Tells whether it may manage no-code modules. */
    public boolean canManageNoCodeModules() {
        return flag("can-manage-no-code-modules");
    }

    /** Tells whether it may switch Stacks on. */
    public boolean canEnableStacks() {
        return flag("can-enable-stacks");
    }

    /** Tells whether it may manage the organization's own encryption keys. */
    public boolean canUpdateHyokConfiguration() {
        return flag("can-update-hyok-configuration");
    }

    /** Tells whether it may restore deleted items. */
    public boolean canManageRecoverableItems() {
        return flag("can-manage-recoverable-items");
    }
}
