package dev.waybill.testkit.internal.tfe;

import java.util.List;
import java.util.Optional;

/** A state version, with the bytes of its file. */
final class StateVersion extends Resource {
    static final String TYPE = "state-versions";
    static final String OUTPUTS = "state-version-outputs";

    byte[] content = new byte[0];
    byte[] json = new byte[0];
    List<Resource> resources = List.of();

    StateVersion(String id) {
        super(TYPE, id);
    }

    static Optional<StateVersion> current(Resource workspace) {
        return workspace.one("current-state-version").map(StateVersion.class::cast);
    }

    static List<Resource> pending(Resource workspace) {
        return workspace.children(TYPE, version -> version.status().equals("pending"));
    }

    boolean isProcessed() {
        return flag("resources-processed");
    }

    int resourceCount() {
        return resources.size();
    }

    /** The outputs as most endpoints show them, without sensitive values. */
    List<Resource> maskedOutputs() {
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
