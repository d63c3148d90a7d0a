package dev.waybill.tfe.runtriggers;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a run trigger. */
public final class RunTriggerInclude extends Choice {
    /** Loads {@link RunTrigger#workspace()}. */
    public static final RunTriggerInclude WORKSPACE = of("workspace");

    /** Loads {@link RunTrigger#source()}. */
    public static final RunTriggerInclude SOURCE = of("sourceable");

    private RunTriggerInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunTriggerInclude of(String value) {
        return new RunTriggerInclude(value);
    }
}
