package dev.waybill.tfe.sync;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.sync.internal.reading.Manifest;

/** The spec's name is taken by an object that its state does not own, and the spec does not say to adopt it. */
public final class SyncConflictException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final String existingId;

    SyncConflictException(SyncSpec spec, String existingId) {
        super(spec + " already exists as " + existingId + ", and the sync state does not own it. To take it over, set"
                + " adopt on the builder or the annotation " + Manifest.ADOPT + ": \"true\". Or choose another name.");
        this.existingId = existingId;
    }

    /** The id of the object that has the name. */
    public String existingId() {
        return existingId;
    }
}
