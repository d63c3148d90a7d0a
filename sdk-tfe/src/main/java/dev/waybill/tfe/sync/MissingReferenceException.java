package dev.waybill.tfe.sync;

import dev.waybill.core.WaybillException;
import java.util.Collection;

/** A spec refers by name to something that does not exist yet, or that the token may not see. Nothing was changed. */
public final class MissingReferenceException extends WaybillException {
    private static final long serialVersionUID = 1L;

    MissingReferenceException(SyncSpec spec, Collection<String> missing) {
        super(spec + " refers to what the organization does not have, or the token may not see: "
                + String.join(", ", missing) + ". Create it first, or correct the name.");
    }
}
