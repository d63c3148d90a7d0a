package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ProjectSpec;
import dev.waybill.tfe.sync.SyncResult;
import java.time.Duration;

/** Translates a {@code Project}. */
final class ProjectKind extends SyncedKind {
    ProjectKind(HcpSettings settings) {
        super(settings, HcpObjects.ProjectObject.class, Duration.ofMinutes(5), "id", "name");
    }

    @Override
    Outcome sync(Pass pass) {
        ProjectSpec spec = ProjectSpec.fromManifest(pass.object());
        SyncResult result = step(pass, connect(pass), spec);
        copyToStatus(pass, result, "id", "name");
        return outcome(pass, result);
    }

    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        String lastGoodName = pass.object()
                .find("status.name")
                .map(Value::asString)
                .filter(name -> !name.isEmpty())
                .orElse("unnamed");
        ProjectSpec spec = ProjectSpec.builder(organization(pass), lastGoodName)
                .deletionPolicy(policy)
                .build();
        return outcome(pass, deletionStep(pass, spec));
    }
}
