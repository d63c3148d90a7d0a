package dev.waybill.tfe.runtriggers;

import dev.waybill.core.Choice;

/** Which end of its triggers a workspace is at. */
public final class RunTriggerDirection extends Choice {
    /** Triggers that queue runs in the workspace. */
    public static final RunTriggerDirection INBOUND = of("inbound");

    /** Triggers whose source is the workspace. */
    public static final RunTriggerDirection OUTBOUND = of("outbound");

    private RunTriggerDirection(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunTriggerDirection of(String value) {
        return new RunTriggerDirection(value);
    }
}
