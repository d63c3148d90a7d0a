package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** What a team may do with variables or variable sets. */
public final class VariablesPermission extends Choice {
    /** No access. */
    public static final VariablesPermission NONE = of("none");

    /** See all but sensitive values. */
    public static final VariablesPermission READ = of("read");

    /** Also change them. */
    public static final VariablesPermission WRITE = of("write");

    private VariablesPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static VariablesPermission of(String value) {
        return new VariablesPermission(value);
    }
}
