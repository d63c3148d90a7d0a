package dev.waybill.tfe.workspaces;

import dev.waybill.core.Choice;

/** The sorts of thing that can hold the lock of a workspace. */
public final class LockHolderKind extends Choice {
    /** A run, which unlocks when it ends. */
    public static final LockHolderKind RUN = of("runs");

    /** A person, or the user that stands for a token. */
    public static final LockHolderKind USER = of("users");

    /** A team, through its token. */
    public static final LockHolderKind TEAM = of("teams");

    private LockHolderKind(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static LockHolderKind of(String value) {
        return new LockHolderKind(value);
    }
}
