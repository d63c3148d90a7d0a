package dev.waybill.tfe;

import dev.waybill.core.Choice;

/** Why the server answered 409. The API has no error codes, so these are told from the request and the wording. */
public final class ConflictReason extends Choice {
    /** The workspace is locked, so it cannot be locked or safely deleted. */
    public static final ConflictReason LOCKED = of("locked");

    /** A run holds the lock that was to be released. */
    public static final ConflictReason LOCKED_BY_RUN = of("locked-by-run");

    /** A team holds the lock that was to be released. */
    public static final ConflictReason LOCKED_BY_TEAM = of("locked-by-team");

    /** Another user holds the lock that was to be released. */
    public static final ConflictReason LOCKED_BY_USER = of("locked-by-user");

    /** There is no lock to release, or the caller lacks the one that uploading a state needs. */
    public static final ConflictReason NOT_LOCKED = of("not-locked");

    /** The server is still reading the latest state, which passes by itself. */
    public static final ConflictReason STATE_PROCESSING = of("state-processing");

    /** The workspace still manages resources, so it cannot be safely deleted. */
    public static final ConflictReason MANAGES_RESOURCES = of("manages-resources");

    /** The run is not at a point where it can be applied, discarded or canceled. */
    public static final ConflictReason RUN_STATUS = of("run-status");

    /** None of the others: see the server's words. */
    public static final ConflictReason OTHER = of("other");

    private ConflictReason(String value) {
        super(value);
    }

    /** Takes what {@link #value()} returned. */
    public static ConflictReason of(String value) {
        return new ConflictReason(value);
    }
}
