package dev.waybill.tfe.transfers;

import dev.waybill.core.Choice;

/**
 * How far a workspace's transfer has got.
 *
 * @since 0.2
 */
public final class TransferStatus extends Choice {
    /** It is queued. */
    public static final TransferStatus PENDING = of("pending");

    /** It is under way. */
    public static final TransferStatus IN_PROGRESS = of("in_progress");

    /** It waits to be resumed. */
    public static final TransferStatus PAUSED = of("paused");

    /** The workspace has moved. */
    public static final TransferStatus COMPLETED = of("completed");

    /** It failed. */
    public static final TransferStatus FAILED = of("failed");

    /** It was stopped. */
    public static final TransferStatus CANCELED = of("canceled");

    private TransferStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TransferStatus of(String value) {
        return new TransferStatus(value);
    }
}
