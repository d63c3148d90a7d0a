package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** What a team may do with runs. */
public final class RunsPermission extends Choice {
    /** See runs. */
    public static final RunsPermission READ = of("read");

    /** Also queue plans. */
    public static final RunsPermission PLAN = of("plan");

    /** Also apply them. */
    public static final RunsPermission APPLY = of("apply");

    private RunsPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static RunsPermission of(String value) {
        return new RunsPermission(value);
    }
}
