package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.modules.ModuleSync;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns what the HCP Terraform Operator remembers in an object's status into the state that a sync would have saved. */
final class OperatorStatus {
    private static final Map<String, String> ID_BY_KIND = Map.of(
            "Workspace", "status.workspaceID",
            "Project", "status.id",
            "Module", "status.workspaceID",
            "AgentPool", "status.agentPoolID",
            "AgentToken", "status.agentPool.id",
            "RunsCollector", "status.agentPool.id");

    private OperatorStatus() {}

    static SyncState read(Value manifest) {
        String kind = manifest.get("kind").asString();
        String idPath = ID_BY_KIND.get(kind);
        if (idPath == null) {
            throw manifest.get("kind").invalid("must be a kind of the HCP Terraform Operator, such as Workspace");
        }
        Optional<String> id = text(manifest, idPath);
        if (id.isEmpty()) {
            return SyncState.empty();
        }
        Memory memory = new Memory(SyncState.owning(id.get()).content());
        for (Value set : items(manifest, "status.variableSet")) {
            text(set, "id").ifPresent(setId -> own(memory, "variable set", setId, setId));
        }
        for (Value token : items(manifest, "status.agentTokens")) {
            String name = token.get("name").asString();
            text(token, "id").ifPresent(tokenId -> {
                own(memory, "agent token", name, tokenId);
                memory.at("tokensInSink").put(name, true);
            });
        }
        text(manifest, "status.run.id").ifPresent(run -> {
            boolean ofThisSpec = manifest.has("metadata.generation")
                    && manifest.find("metadata.generation").equals(manifest.find("status.observedGeneration"));
            ModuleSync.inherit(memory, Optional.of(run).filter(unused -> ofThisSpec));
        });
        return new SyncState(memory.value());
    }

    private static void own(Memory memory, String set, String key, String id) {
        memory.at("sets").at(set).put(key, Map.of("id", id));
    }

    private static Optional<String> text(Value object, String path) {
        return object.find(path).map(Value::asString).filter(text -> !text.isEmpty());
    }

    private static List<Value> items(Value object, String path) {
        return object.find(path).map(Value::asList).orElse(List.of());
    }
}
