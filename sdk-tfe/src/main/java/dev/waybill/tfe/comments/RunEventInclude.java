package dev.waybill.tfe.comments;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a run event. */
public final class RunEventInclude extends Choice {
    /** Loads {@link RunEvent#actor()}. */
    public static final RunEventInclude ACTOR = of("actor");

    /** Loads {@link RunEvent#comment()}. */
    public static final RunEventInclude COMMENT = of("comment");

    private RunEventInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunEventInclude of(String value) {
        return new RunEventInclude(value);
    }
}
