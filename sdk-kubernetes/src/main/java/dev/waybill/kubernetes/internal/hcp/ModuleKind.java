package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.hcp.Connections.Connection;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ModuleSpec;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Translates a {@code Module}, with its outputs. */
final class ModuleKind extends SyncedKind {
    ModuleKind(HcpSettings settings) {
        super(settings, HcpObjects.ModuleObject.class, Duration.ofMinutes(5), "workspaceID");
    }

    @Override
    Outcome sync(Pass pass) {
        ModuleSpec spec = ModuleSpec.fromManifest(pass.object());
        Connection connection = connect(pass);
        SyncResult result = step(pass, connection, spec);
        copyToStatus(pass, result, "workspaceID", "run");
        Optional<Value> run = result.details().find("run.id");
        if (!result.status().equals(SyncStatus.DONE) || run.isEmpty()) {
            return outcome(pass, result);
        }
        // Someone else's later run changes the outputs too.
        Value revision = Value.of(
                List.of(run.get(), result.details().find("stateVersionID").orElse(Value.NULL)));
        OutputObjects.Report outputs =
                OutputObjects.publish(pass, connection.sync(), result, "-module-outputs", revision);
        if (outputs.written()) {
            pass.status("output", Map.of("runID", run.get()));
        }
        return outcome(pass, result).adding(outputs.problem());
    }

    @Override
    DeletionPolicy deletionPolicy(Pass pass) {
        boolean destroy = pass.object()
                .find("spec.destroyOnDeletion")
                .map(Value::asBoolean)
                .orElse(false);
        return destroy ? DeletionPolicy.DESTROY : super.deletionPolicy(pass);
    }

    /** A destroy uses the workspace in the state and the configuration that it has, so the spec's do not matter. */
    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        ModuleSpec.Builder spec = ModuleSpec.builder(organization(pass), Ref.byName(pass.name()), "./unused")
                .deletionPolicy(policy);
        pass.object().find("spec.restartedAt").map(Value::asString).ifPresent(spec::restartedAt);
        SyncResult result = deletionStep(pass, spec.build());
        pass.status("destroyRunID", result.details().find("destroyRun.id").orElse(null));
        return outcome(pass, result);
    }
}
