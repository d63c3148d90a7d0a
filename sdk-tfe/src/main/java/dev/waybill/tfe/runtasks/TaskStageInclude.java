package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a task stage. */
public final class TaskStageInclude extends Choice {
    /** Loads {@link TaskStage#run()}. */
    public static final TaskStageInclude RUN = of("run");

    /** Loads the run and its workspace. */
    public static final TaskStageInclude RUN_WORKSPACE = of("run.workspace");

    /** Loads {@link TaskStage#taskResults()}. */
    public static final TaskStageInclude TASK_RESULTS = of("task_results");

    /** Loads {@link TaskStage#policyEvaluations()}. */
    public static final TaskStageInclude POLICY_EVALUATIONS = of("policy_evaluations");

    /** Loads {@link TaskStage#costEstimate()}. */
    public static final TaskStageInclude COST_ESTIMATE = of("cost_estimate");

    private TaskStageInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TaskStageInclude of(String value) {
        return new TaskStageInclude(value);
    }
}
