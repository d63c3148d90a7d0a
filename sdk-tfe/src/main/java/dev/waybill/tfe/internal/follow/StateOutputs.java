package dev.waybill.tfe.internal.follow;

import dev.waybill.core.Value;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.state.StateVersionOutput;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.util.Optional;

/** Reads a workspace's current outputs, with the values of sensitive ones. */
public final class StateOutputs {
    private StateOutputs() {}

    /** Empty while the server is still reading a fresh state, which {@link #read} would wait out. */
    static Optional<Outputs> ifProcessed(TfeClient tfe, String workspaceId) {
        Workspace workspace = tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_STATE_VERSION);
        boolean processing = RecentRuns.loaded(workspace.currentStateVersion())
                .filter(state -> !state.resourcesProcessed())
                .isPresent();
        return processing ? Optional.empty() : Optional.of(read(tfe, workspace));
    }

    public static Outputs read(TfeClient tfe, Workspace workspace) {
        if (hasNoState(workspace)) {
            return Outputs.empty();
        }
        return Outputs.of(tfe.stateVersionOutputs().readCurrentWithSecrets(workspace.id()).values().stream()
                .map(StateOutputs::convert)
                .toList());
    }

    /** True only if the server says so: a relationship that it leaves out must not pass for an empty state. */
    public static boolean hasNoState(Workspace workspace) {
        return workspace.currentStateVersion().isLoaded()
                && workspace.currentStateVersion().id().isEmpty();
    }

    private static Output convert(StateVersionOutput stored) {
        Output output = stored.sensitive()
                ? Output.sensitive(
                        stored.name(), stored.attributes().find("value").orElse(Value.NULL))
                : Output.of(stored.name(), stored.value());
        return stored.detailedType().isNull() ? output : output.withType(stored.detailedType());
    }
}
