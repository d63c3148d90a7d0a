package dev.waybill.tfe.variablesets;

import dev.waybill.core.Choice;

/** Which variable sets a listing covers. An organization's listing takes only {@link #OWNED}. */
public final class VariableSetScope extends Choice {
    /** Those that the organization or project owns. */
    public static final VariableSetScope OWNED = of("owned");

    /** Those in force on the project. */
    public static final VariableSetScope APPLIED = of("applied");

    /** Those shared with the project by another owner. */
    public static final VariableSetScope SHARED = of("shared");

    /** All of these. */
    public static final VariableSetScope ALL = of("all");

    private VariableSetScope(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static VariableSetScope of(String value) {
        return new VariableSetScope(value);
    }
}
