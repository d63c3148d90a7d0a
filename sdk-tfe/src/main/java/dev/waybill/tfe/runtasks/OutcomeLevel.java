package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** How prominently an outcome's tag is shown. */
public final class OutcomeLevel extends Choice {
    /** Plain text. */
    public static final OutcomeLevel NONE = of("none");

    /** Shown as information. */
    public static final OutcomeLevel INFO = of("info");

    /** Shown as a warning. */
    public static final OutcomeLevel WARNING = of("warning");

    /** Shown as an error. */
    public static final OutcomeLevel ERROR = of("error");

    private OutcomeLevel(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static OutcomeLevel of(String value) {
        return new OutcomeLevel(value);
    }
}
