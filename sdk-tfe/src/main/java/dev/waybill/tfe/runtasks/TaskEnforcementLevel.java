package dev.waybill.tfe.runtasks;

import dev.waybill.core.Choice;

/** What a failed task does to the run. */
public final class TaskEnforcementLevel extends Choice {
    /** A failure is only a warning. */
    public static final TaskEnforcementLevel ADVISORY = of("advisory");

    /** A failure stops the run. */
    public static final TaskEnforcementLevel MANDATORY = of("mandatory");

    private TaskEnforcementLevel(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TaskEnforcementLevel of(String value) {
        return new TaskEnforcementLevel(value);
    }
}
