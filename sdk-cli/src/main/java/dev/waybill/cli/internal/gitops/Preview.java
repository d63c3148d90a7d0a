package dev.waybill.cli.internal.gitops;

import dev.waybill.core.Value;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.GraphResult;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.util.List;
import java.util.Optional;

/** What {@code --plan} takes from manifests and requests, so that it changes no resource, state or lock. */
final class Preview {
    private static final String BACKEND_CHANGE = Value.pathOf("metadata", "annotations", "waybill.dev/backend-change");
    private static final String FORCE_UNLOCK = "spec.tfstate.forceUnlock";

    private Preview() {}

    /** Even a plan would copy a state to a new backend, or break the lock that a manifest names. */
    static Value harmless(Value object) {
        if (!object.find("kind").equals(Optional.of(Value.of("Terraform")))) {
            return object;
        }
        Value manifest = object.has(FORCE_UNLOCK) ? object.without(FORCE_UNLOCK) : object;
        return manifest.find(BACKEND_CHANGE).equals(Optional.of(Value.of(BackendChange.COPY_STATE.value())))
                ? manifest.without(BACKEND_CHANGE)
                : manifest;
    }

    static UnitRequest planOnly(UnitRequest request) {
        return request.isDestroy() ? UnitRequest.planDestroy() : UnitRequest.plan();
    }

    static int exitCode(GraphResult graph) {
        List<UnitStatus> statuses =
                graph.results().values().stream().map(UnitResult::status).toList();
        return statuses.contains(UnitStatus.FAILED) ? 1 : statuses.contains(UnitStatus.PLANNED) ? 3 : 0;
    }
}
