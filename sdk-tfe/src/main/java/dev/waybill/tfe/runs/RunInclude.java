package dev.waybill.tfe.runs;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a run. */
public final class RunInclude extends Choice {
    /** Loads {@link Run#plan()}. */
    public static final RunInclude PLAN = of("plan");

    /** Loads {@link Run#apply()}. */
    public static final RunInclude APPLY = of("apply");

    /** Loads {@link Run#workspace()}. */
    public static final RunInclude WORKSPACE = of("workspace");

    /** Loads {@link Run#createdBy()}. */
    public static final RunInclude CREATED_BY = of("created_by");

    /** Loads {@link Run#costEstimate()}. */
    public static final RunInclude COST_ESTIMATE = of("cost_estimate");

    /** Loads {@link Run#taskStages()}. */
    public static final RunInclude TASK_STAGES = of("task_stages");

    /** Loads {@link Run#tfPolicyEvaluations()}. */
    public static final RunInclude TF_POLICY_EVALUATIONS = of("tf_policy_evaluations");

    /** Loads {@link Run#configurationVersion()}. */
    public static final RunInclude CONFIGURATION_VERSION = of("configuration_version");

    /** Loads the configuration version and its commit. */
    public static final RunInclude CONFIGURATION_VERSION_INGRESS = of("configuration_version.ingress_attributes");

    private RunInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunInclude of(String value) {
        return new RunInclude(value);
    }
}
