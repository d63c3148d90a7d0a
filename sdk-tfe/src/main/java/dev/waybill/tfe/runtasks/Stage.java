package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** The point in a run at which tasks are called. */
public final class Stage extends Choice {
    /** Before the plan. */
    public static final Stage PRE_PLAN = of("pre_plan");

    /** After the plan, before policies are checked. */
    public static final Stage POST_PLAN = of("post_plan");

    /** After confirmation, before the apply. */
    public static final Stage PRE_APPLY = of("pre_apply");

    /** After the apply. */
    public static final Stage POST_APPLY = of("post_apply");

    private Stage(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static Stage of(String value) {
        return new Stage(value);
    }
}
