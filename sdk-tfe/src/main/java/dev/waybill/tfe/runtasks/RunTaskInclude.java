package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a run task. */
public final class RunTaskInclude extends Choice {
    /** Loads {@link RunTask#workspaceTasks()}. */
    public static final RunTaskInclude WORKSPACE_TASKS = of("workspace_tasks");

    /** Loads the attachments and their workspaces. */
    public static final RunTaskInclude WORKSPACE_TASKS_WORKSPACE = of("workspace_tasks.workspace");

    private RunTaskInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunTaskInclude of(String value) {
        return new RunTaskInclude(value);
    }
}
