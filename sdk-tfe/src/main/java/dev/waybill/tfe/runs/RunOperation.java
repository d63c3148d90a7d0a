package dev.waybill.tfe.runs;

import dev.waybill.core.Choice;

/** The kinds of run, for filtering lists. */
public final class RunOperation extends Choice {
    /** An ordinary run. */
    public static final RunOperation PLAN_AND_APPLY = of("plan_and_apply");

    /** A speculative plan. */
    public static final RunOperation PLAN_ONLY = of("plan_only");

    /** A plan that is kept to be applied later. */
    public static final RunOperation SAVE_PLAN = of("save_plan");

    /** A run that updates the state and nothing else. */
    public static final RunOperation REFRESH_ONLY = of("refresh_only");

    /** A run that destroys everything. */
    public static final RunOperation DESTROY = of("destroy");

    /** A run that may apply with no changes. */
    public static final RunOperation EMPTY_APPLY = of("empty_apply");

    private RunOperation(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunOperation of(String value) {
        return new RunOperation(value);
    }
}
