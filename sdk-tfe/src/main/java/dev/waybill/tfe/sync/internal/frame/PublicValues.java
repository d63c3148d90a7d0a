package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.sync.IssuedToken;
import dev.waybill.tfe.sync.MissingReferenceException;
import dev.waybill.tfe.sync.SyncConflictException;
import dev.waybill.tfe.sync.SyncSpec;
import dev.waybill.tfe.sync.SyncState;
import java.util.Collection;

/** Makes and opens the values and exceptions whose constructors the exported package keeps to itself. */
public interface PublicValues {
    SyncState state(Value content);

    Value content(SyncState state);

    IssuedToken token(String name, String id, String agentPoolId, Secret secret);

    SyncConflictException conflict(SyncSpec spec, String existingId);

    MissingReferenceException missing(SyncSpec spec, Collection<References.Target> targets);
}
