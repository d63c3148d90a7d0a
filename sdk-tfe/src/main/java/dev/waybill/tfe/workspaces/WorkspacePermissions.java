package dev.waybill.tfe.workspaces;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a workspace. */
public final class WorkspacePermissions extends View {
    WorkspacePermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may change the settings. */
    public boolean canUpdate() {
        return flag("can-update");
    }

    /** Tells whether it may delete the workspace. */
    public boolean canDestroy() {
        return flag("can-destroy");
    }

    /** Tells whether it may delete the workspace while it manages resources. */
    public boolean canForceDelete() {
        return flag("can-force-delete");
    }

    /** Tells whether it may start a plan. */
    public boolean canQueueRun() {
        return flag("can-queue-run");
    }

    /** Tells whether it may confirm an apply. */
    public boolean canQueueApply() {
        return flag("can-queue-apply");
    }

    /** Tells whether it may start a destroy run. */
    public boolean canQueueDestroy() {
        return flag("can-queue-destroy");
    }

    /** Tells whether it may see runs. */
    public boolean canReadRun() {
        return flag("can-read-run");
    }

    /** Tells whether it may see variables. */
    public boolean canReadVariable() {
        return flag("can-read-variable");
    }

    /** Tells whether it may change variables. */
    public boolean canUpdateVariable() {
        return flag("can-update-variable");
    }

    /** Tells whether it may download state. */
    public boolean canReadStateVersions() {
        return flag("can-read-state-versions");
    }

    /** Tells whether it may see outputs. */
    public boolean canReadStateOutputs() {
        return flag("can-read-state-outputs");
    }

    /** Tells whether it may upload state. */
    public boolean canCreateStateVersions() {
        return flag("can-create-state-versions");
    }

    /** Tells whether it may take the lock. */
    public boolean canLock() {
        return flag("can-lock");
    }

    /** Tells whether it may release its own lock. */
    public boolean canUnlock() {
        return flag("can-unlock");
    }

    /** Tells whether it may release someone else's lock. */
    public boolean canForceUnlock() {
        return flag("can-force-unlock");
    }

    /** Tells whether it may see the settings. */
    public boolean canReadSettings() {
        return flag("can-read-settings");
    }

    /** Tells whether it may change tags. */
    public boolean canManageTags() {
        return flag("can-manage-tags");
    }

    /** Tells whether it may attach and detach run tasks. */
    public boolean canManageRunTasks() {
        return flag("can-manage-run-tasks");
    }

    /** Tells whether it may switch drift checks on and off. */
    public boolean canManageAssessments() {
        return flag("can-manage-assessments");
    }

    /** Tells whether it may schedule an automatic destroy. */
    public boolean canManageEphemeralWorkspaces() {
        return flag("can-manage-ephemeral-workspaces");
    }

    /** Tells whether it may see the results of drift checks. */
    public boolean canReadAssessmentResults() {
        return flag("can-read-assessment-results");
    }
}
