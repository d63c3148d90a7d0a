package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** What a team may do with state. */
public final class StateVersionsPermission extends Choice {
    /** No access. */
    public static final StateVersionsPermission NONE = of("none");

    /** See the outputs that are not sensitive. */
    public static final StateVersionsPermission READ_OUTPUTS = of("read-outputs");

    /** Download whole states. */
    public static final StateVersionsPermission READ = of("read");

    /** Also upload them. */
    public static final StateVersionsPermission WRITE = of("write");

    private StateVersionsPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static StateVersionsPermission of(String value) {
        return new StateVersionsPermission(value);
    }
}
