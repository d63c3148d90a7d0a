package dev.waybill.tfe.state;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a state version. */
public final class StateVersionInclude extends Choice {
    /** Loads {@link StateVersion#outputs()}. */
    public static final StateVersionInclude OUTPUTS = of("outputs");

    /** Loads {@link StateVersion#createdBy()}. */
    public static final StateVersionInclude CREATED_BY = of("created_by");

    /** Loads {@link StateVersion#run()}. */
    public static final StateVersionInclude RUN = of("run");

    /** Loads the run and who queued it. */
    public static final StateVersionInclude RUN_CREATED_BY = of("run.created_by");

    /** Loads the run and its configuration version. */
    public static final StateVersionInclude RUN_CONFIGURATION_VERSION = of("run.configuration_version");

    private StateVersionInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static StateVersionInclude of(String value) {
        return new StateVersionInclude(value);
    }
}
