package dev.waybill.tfe.runs;

import dev.waybill.core.Choice;
import java.util.List;

/**
 * Where a run stands. Servers add statuses, and where a run rests depends on the workspace's checks, so decide what to
 * do from {@link Run#actions()}.
 */
public final class RunStatus extends Choice {
    /** Waiting for the runs ahead of it, or for the workspace's lock. */
    public static final RunStatus PENDING = of("pending");

    /** Fetching the configuration from version control. */
    public static final RunStatus FETCHING = of("fetching");

    /** The configuration has been fetched. */
    public static final RunStatus FETCHING_COMPLETED = of("fetching_completed");

    /** Run tasks ahead of the plan are at work. */
    public static final RunStatus PRE_PLAN_RUNNING = of("pre_plan_running");

    /** Run tasks ahead of the plan have ended. */
    public static final RunStatus PRE_PLAN_COMPLETED = of("pre_plan_completed");

    /** A run task ahead of the plan failed, and a person may override it. */
    public static final RunStatus PRE_PLAN_AWAITING_DECISION = of("pre_plan_awaiting_decision");

    /** Ready to join the queue for planning. */
    public static final RunStatus PLAN_QUEUEABLE = of("plan_queueable");

    /** Joining the queue for planning. */
    public static final RunStatus QUEUING = of("queuing");

    /** Waiting for a worker to plan. */
    public static final RunStatus PLAN_QUEUED = of("plan_queued");

    /** Terraform is planning. */
    public static final RunStatus PLANNING = of("planning");

    /** The plan is made; the run rests here if nothing else checks it. */
    public static final RunStatus PLANNED = of("planned");

    /** Terraform policies have been evaluated. */
    public static final RunStatus TF_POLICY_CHECKED = of("tf_policy_checked");

    /** A Terraform policy failed, and a person may override it. */
    public static final RunStatus TF_POLICY_OVERRIDE = of("tf_policy_override");

    /** Run tasks and policies after the plan are at work. */
    public static final RunStatus POST_PLAN_RUNNING = of("post_plan_running");

    /** Run tasks and policies after the plan have ended. */
    public static final RunStatus POST_PLAN_COMPLETED = of("post_plan_completed");

    /** A run task or policy after the plan failed, and a person may override it. */
    public static final RunStatus POST_PLAN_AWAITING_DECISION = of("post_plan_awaiting_decision");

    /** The cost is being estimated. */
    public static final RunStatus COST_ESTIMATING = of("cost_estimating");

    /** The cost has been estimated. */
    public static final RunStatus COST_ESTIMATED = of("cost_estimated");

    /** Sentinel policies are being checked. */
    public static final RunStatus POLICY_CHECKING = of("policy_checking");

    /** A soft-mandatory policy failed, and a person may override it. */
    public static final RunStatus POLICY_OVERRIDE = of("policy_override");

    /** Sentinel policies passed or were overridden. */
    public static final RunStatus POLICY_CHECKED = of("policy_checked");

    /** A saved plan is ready, and waits to be applied or discarded. */
    public static final RunStatus PLANNED_AND_SAVED = of("planned_and_saved");

    /** The apply has been approved. */
    public static final RunStatus CONFIRMED = of("confirmed");

    /** Run tasks ahead of the apply are at work. */
    public static final RunStatus PRE_APPLY_RUNNING = of("pre_apply_running");

    /**
     * A run task ahead of the apply failed, and a person may override it.
     *
     * @since 0.2
     */
    public static final RunStatus PRE_APPLY_AWAITING_DECISION = of("pre_apply_awaiting_decision");

    /** Run tasks ahead of the apply have ended. */
    public static final RunStatus PRE_APPLY_COMPLETED = of("pre_apply_completed");

    /** Joining the queue for applying. */
    public static final RunStatus QUEUING_APPLY = of("queuing_apply");

    /** Waiting for a worker to apply. */
    public static final RunStatus APPLY_QUEUED = of("apply_queued");

    /** Terraform is applying. */
    public static final RunStatus APPLYING = of("applying");

    /** Run tasks after the apply are at work. */
    public static final RunStatus POST_APPLY_RUNNING = of("post_apply_running");

    /** Run tasks after the apply have ended. */
    public static final RunStatus POST_APPLY_COMPLETED = of("post_apply_completed");

    /** A check for drift is at work. */
    public static final RunStatus ASSESSING = of("assessing");

    /** Final: the changes were made. */
    public static final RunStatus APPLIED = of("applied");

    /** Final: there was nothing to change, or the run was only a plan. */
    public static final RunStatus PLANNED_AND_FINISHED = of("planned_and_finished");

    /** Final: a check for drift has ended. */
    public static final RunStatus ASSESSED = of("assessed");

    /** Final: a soft-mandatory policy failed on a run that was only a plan. */
    public static final RunStatus POLICY_SOFT_FAILED = of("policy_soft_failed");

    /** Final: a phase failed. */
    public static final RunStatus ERRORED = of("errored");

    /** Final: the plan was turned down. */
    public static final RunStatus DISCARDED = of("discarded");

    /** Final: the run was stopped. */
    public static final RunStatus CANCELED = of("canceled");

    /** Final: the run was killed. */
    public static final RunStatus FORCE_CANCELED = of("force_canceled");

    private RunStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunStatus of(String value) {
        return new RunStatus(value);
    }

    /** Tells whether the run has ended, well or not. False for a status that this release does not know. */
    public boolean isFinal() {
        return isSuccess()
                || List.of(ASSESSED, POLICY_SOFT_FAILED, ERRORED, DISCARDED, CANCELED, FORCE_CANCELED)
                        .contains(this);
    }

    /** Tells whether the run has ended with all that it set out to do. */
    public boolean isSuccess() {
        return equals(APPLIED) || equals(PLANNED_AND_FINISHED);
    }

    /** Tells whether a policy or a run task has stopped the run until a person overrides it or discards the run. */
    public boolean awaitsOverride() {
        return equals(POLICY_OVERRIDE) || equals(TF_POLICY_OVERRIDE) || value().endsWith("_awaiting_decision");
    }
}
