package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** One task's progress or verdict. */
public final class TaskResultStatus extends Choice {
    /** The task has not been called. */
    public static final TaskResultStatus PENDING = of("pending");

    /** The task is at work. */
    public static final TaskResultStatus RUNNING = of("running");

    /** The task accepts the run. */
    public static final TaskResultStatus PASSED = of("passed");

    /** The task rejects the run. */
    public static final TaskResultStatus FAILED = of("failed");

    /** The task gave no verdict. */
    public static final TaskResultStatus ERRORED = of("errored");

    /** The run was canceled meanwhile. */
    public static final TaskResultStatus CANCELED = of("canceled");

    /** The task could not be called. */
    public static final TaskResultStatus UNREACHABLE = of("unreachable");

    private TaskResultStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TaskResultStatus of(String value) {
        return new TaskResultStatus(value);
    }
}
