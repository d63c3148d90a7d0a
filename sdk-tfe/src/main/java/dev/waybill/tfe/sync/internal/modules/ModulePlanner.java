package dev.waybill.tfe.sync.internal.modules;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;

/** A module, applied in a workspace that something else owns. */
public record ModulePlanner(Ref workspace, ModuleCall call, String restartedAt, boolean destroyOnDeletion, int retries)
        implements Planner {
    public static ModulePlanner read(SpecReading reading) {
        Fields spec = reading.spec();
        int retries = reading.manifest() ? 0 : spec.integer("retries").orElse(0);
        if (retries < 0) {
            spec.problem("retries", "must not be negative");
        }
        Ref workspace = SpecFields.requiredRef(spec, "workspace", RefKind.WORKSPACE);
        ModuleCall call = ModuleCall.read(spec);
        String restartedAt = spec.string("restartedAt").orElse("");
        DeletionPolicy policy = SpecFields.deletionPolicy(spec, "retain", "destroy");
        boolean destroys = spec.bool("destroyOnDeletion").orElse(false) || policy.equals(DeletionPolicy.DESTROY);
        return new ModulePlanner(workspace, call, restartedAt, destroys, retries);
    }

    @Override
    public String name() {
        return workspace.toString();
    }

    @Override
    public void plan(Session session) {
        new ModuleSync(session, restartedAt, retries).planApply(workspace, call);
    }

    @Override
    public void planDeletion(Session session) {
        if (destroyOnDeletion) {
            new ModuleSync(session, restartedAt, retries).planDestroy();
        }
    }
}
