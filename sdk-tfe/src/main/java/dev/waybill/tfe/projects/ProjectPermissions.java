package dev.waybill.tfe.projects;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a project. */
public final class ProjectPermissions extends View {
    ProjectPermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may see the project. */
    public boolean canRead() {
        return flag("can-read");
    }

    /** Tells whether it may change the settings. */
    public boolean canUpdate() {
        return flag("can-update");
    }

    /** Tells whether it may delete the project. */
    public boolean canDestroy() {
        return flag("can-destroy");
    }

    /** Tells whether it may create a workspace in it. */
    public boolean canCreateWorkspace() {
        return flag("can-create-workspace");
    }

    /** Tells whether it may move workspaces in and out. */
    public boolean canMoveWorkspace() {
        return flag("can-move-workspace");
    }

    /** Tells whether it may see its Stacks. */
    public boolean canViewStacks() {
        return flag("can-view-stacks");
    }

    /** Tells whether it may change its Stacks. */
    public boolean canUpdateStacks() {
        return flag("can-update-stacks");
    }

    /** Tells whether it may create and delete its Stacks. */
    public boolean canManageStacks() {
        return flag("can-manage-stacks");
    }

    /** Tells whether it may move Stacks in and out. */
    public boolean canMoveStack() {
        return flag("can-move-stack");
    }

    /** Tells whether it may make workspaces from no-code modules. */
    public boolean canDeployNoCodeModules() {
        return flag("can-deploy-no-code-modules");
    }

    /** Tells whether it may see which teams have access. */
    public boolean canReadTeams() {
        return flag("can-read-teams");
    }

    /** Tells whether it may grant and withdraw access. */
    public boolean canManageTeams() {
        return flag("can-manage-teams");
    }

    /** Tells whether it may change the tags. */
    public boolean canManageTags() {
        return flag("can-manage-tags");
    }

    /** Tells whether it may manage its variable sets. */
    public boolean canManageVarsets() {
        return flag("can-manage-varsets");
    }

    /** Tells whether it may manage the project through HCP. */
    public boolean canManageInHcp() {
        return flag("can-manage-in-hcp");
    }

    /** Tells whether it may have idle workspaces destroyed. */
    public boolean canManageAutoDestroy() {
        return flag("can-manage-ephemeral-workspace-for-projects");
    }
}
