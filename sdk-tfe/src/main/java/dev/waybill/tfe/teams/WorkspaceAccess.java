package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** A team's role in a workspace. */
public final class WorkspaceAccess extends Choice {
    /** See runs, variables and state. */
    public static final WorkspaceAccess READ = of("read");

    /** Also queue plans. */
    public static final WorkspaceAccess PLAN = of("plan");

    /** Also apply, lock, and change variables and state. */
    public static final WorkspaceAccess WRITE = of("write");

    /** Also change settings and access, and delete the workspace. */
    public static final WorkspaceAccess ADMIN = of("admin");

    /** Whatever the single permissions say. */
    public static final WorkspaceAccess CUSTOM = of("custom");

    private WorkspaceAccess(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static WorkspaceAccess of(String value) {
        return new WorkspaceAccess(value);
    }
}
