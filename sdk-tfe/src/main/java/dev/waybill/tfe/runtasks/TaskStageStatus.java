package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** How far a stage's tasks and policies have got. */
public final class TaskStageStatus extends Choice {
    /** The run has not reached the stage. */
    public static final TaskStageStatus PENDING = of("pending");

    /** Results are awaited. */
    public static final TaskStageStatus RUNNING = of("running");

    /** Nothing mandatory failed. */
    public static final TaskStageStatus PASSED = of("passed");

    /** Something mandatory failed. */
    public static final TaskStageStatus FAILED = of("failed");

    /** Something failed that a person may override. */
    public static final TaskStageStatus AWAITING_OVERRIDE = of("awaiting_override");

    /** The stage could not be completed. */
    public static final TaskStageStatus ERRORED = of("errored");

    /** The run was canceled meanwhile. */
    public static final TaskStageStatus CANCELED = of("canceled");

    /** The run ended before the stage. */
    public static final TaskStageStatus UNREACHABLE = of("unreachable");

    private TaskStageStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TaskStageStatus of(String value) {
        return new TaskStageStatus(value);
    }
}
