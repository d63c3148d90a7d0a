package dev.waybill.tfe.runtasks;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/** What the token may do with a task stage. */
public final class TaskStagePermissions extends View {
    TaskStagePermissions(Value attributes) {
        super(attributes);
    }

    /** Tells whether it may override the stage as a whole. */
    public boolean canOverride() {
        return flag("can-override");
    }

    /** Tells whether it may override failed policies. */
    public boolean canOverridePolicy() {
        return flag("can-override-policy");
    }

    /** Tells whether it may override failed tasks. */
    public boolean canOverrideTasks() {
        return flag("can-override-tasks");
    }
}
