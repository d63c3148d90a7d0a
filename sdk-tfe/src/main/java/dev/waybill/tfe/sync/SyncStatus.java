package dev.waybill.tfe.sync;

import dev.waybill.core.Choice;

/** Where an object stands after a step. {@link SyncResult#message()} gives the reason for all but {@link #DONE}. */
public final class SyncStatus extends Choice {
    /** The server matches the spec, or the deletion policy has been carried out. */
    public static final SyncStatus DONE = of("done");

    /** The server is at work, as on a run. Take another step later. */
    public static final SyncStatus IN_PROGRESS = of("in-progress");

    /** Somebody else must act first, say to confirm a run or to create a workspace that the spec names. */
    public static final SyncStatus BLOCKED = of("blocked");

    /** A run ended badly, and will not be tried again until something asks for another. */
    public static final SyncStatus FAILED = of("failed");

    /** The spec is paused, so nothing was read or changed. */
    public static final SyncStatus PAUSED = of("paused");

    private SyncStatus(String value) {
        super(value);
    }

    /** The status with this text, known here or not. */
    public static SyncStatus of(String value) {
        return new SyncStatus(value);
    }
}
