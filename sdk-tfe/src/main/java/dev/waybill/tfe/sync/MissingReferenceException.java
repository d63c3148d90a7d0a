package dev.waybill.tfe.sync;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.sync.internal.frame.References;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A spec refers to something that does not exist yet, or that the token may not see. Nothing was changed. */
public final class MissingReferenceException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final String[] names;

    MissingReferenceException(SyncSpec spec, Collection<References.Target> missing) {
        super(spec + " refers to what the organization does not have, or the token may not see: "
                + missing.stream().map(Object::toString).collect(Collectors.joining(", "))
                + ". Create it first, or correct the name.");
        names = missing.stream().map(target -> target.ref().toString()).toArray(String[]::new);
    }

    /** The names or ids that were not found, as the spec gives them. */
    public List<String> names() {
        return List.of(names);
    }
}
