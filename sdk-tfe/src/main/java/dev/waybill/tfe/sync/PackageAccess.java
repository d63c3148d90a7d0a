package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.frame.PublicValues;
import dev.waybill.tfe.sync.internal.frame.References;
import java.util.Collection;

/** Lends this package's constructors to the internal ones. */
final class PackageAccess implements PublicValues {
    @Override
    public SyncState state(Value content) {
        return new SyncState(content);
    }

    @Override
    public Value content(SyncState state) {
        return state.content();
    }

    @Override
    public IssuedToken token(String name, String id, String agentPoolId, Secret secret) {
        return new IssuedToken(name, id, agentPoolId, secret);
    }

    @Override
    public SyncConflictException conflict(SyncSpec spec, String existingId) {
        return new SyncConflictException(spec, existingId);
    }

    @Override
    public MissingReferenceException missing(SyncSpec spec, Collection<References.Target> targets) {
        return new MissingReferenceException(spec, targets);
    }
}
