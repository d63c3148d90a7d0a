package dev.waybill.tfe.state;

import dev.waybill.core.Choice;

/** Where a state version stands. */
public final class StateVersionStatus extends Choice {
    /** Waiting for its state to be uploaded. */
    public static final StateVersionStatus PENDING = of("pending");

    /** Stored, and fit to be the current state. */
    public static final StateVersionStatus FINALIZED = of("finalized");

    /** Superseded before its state was uploaded. */
    public static final StateVersionStatus DISCARDED = of("discarded");

    /** Its state is marked for deletion, and can be restored. */
    public static final StateVersionStatus BACKING_DATA_SOFT_DELETED = of("backing_data_soft_deleted");

    /** Its state is gone for good. */
    public static final StateVersionStatus BACKING_DATA_PERMANENTLY_DELETED = of("backing_data_permanently_deleted");

    private StateVersionStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static StateVersionStatus of(String value) {
        return new StateVersionStatus(value);
    }
}
