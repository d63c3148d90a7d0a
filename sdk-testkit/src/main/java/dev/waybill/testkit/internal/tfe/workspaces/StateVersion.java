package dev.waybill.testkit.internal.tfe.workspaces;

import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.List;
import java.util.Optional;

/** A state version, with the bytes of its file. */
public final class StateVersion extends Resource {
    public static final String TYPE = "state-versions";
    public static final String OUTPUTS = "state-version-outputs";

    public byte[] content = new byte[0];
    public byte[] json = new byte[0];
    public List<Resource> resources = List.of();

    public StateVersion(String id) {
        super(TYPE, id);
    }

    public static Optional<StateVersion> current(Resource workspace) {
        return workspace.one("current-state-version").map(StateVersion.class::cast);
    }

    public static List<Resource> pending(Resource workspace) {
        return workspace.children(TYPE, version -> version.status().equals("pending"));
    }

    public boolean isProcessed() {
        return flag("resources-processed");
    }

    int resourceCount() {
        return resources.size();
    }

    /** The outputs as most endpoints show them, without sensitive values. */
    public List<Resource> maskedOutputs() {
        return children(OUTPUTS).stream()
                .map(output -> new Resource(OUTPUTS, output.id())
                        .setAll(output)
                        .set("value", output.flag("sensitive") ? null : output.get("value")))
                .toList();
    }

    List<Resource> workspaceOutputs() {
        return maskedOutputs().stream()
                .map(output -> new Resource("workspace-outputs", output.id())
                        .set("name", output.name())
                        .set("sensitive", output.get("sensitive"))
                        .set("output-type", output.get("type"))
                        .set("value", output.get("value")))
                .toList();
    }
}
