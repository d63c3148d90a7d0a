package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Output;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.TfeSync;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ConfigMap and the Secret, of one name, that hold a workspace's outputs. */
final class OutputObjects {
    private static final String WRITTEN = "outputs";

    private OutputObjects() {}

    /**
     * Reads the outputs only if there are new ones, or someone has edited or deleted our copy.
     *
     * @param revision changes whenever the outputs may have
     */
    static void publish(Pass pass, TfeSync sync, SyncResult result, String name, Value revision) {
        Optional<Value> configMap = pass.neighbours().findOwned(ResourceType.CONFIG_MAP, name);
        Optional<Value> secret = pass.neighbours().findOwned(ResourceType.SECRET, name);
        if (configMap.isPresent()
                && secret.isPresent()
                && pass.state().find(WRITTEN).equals(Optional.of(receipt(revision, configMap.get(), secret.get())))) {
            return;
        }
        Map<String, String> plain = new TreeMap<>();
        Map<String, Secret> sensitive = new TreeMap<>();
        for (Output output : sync.outputs(result)) {
            if (output.isSensitive()) {
                sensitive.put(output.name(), output.secret());
            } else {
                plain.put(output.name(), output.text());
            }
        }
        Map<String, String> labels =
                Map.of("workspaceID", result.details().get("workspaceID").asString());
        Value receipt = receipt(
                revision,
                pass.neighbours().writeConfigMap(name, labels, plain),
                pass.neighbours().writeSecret(name, labels, sensitive));
        pass.saveState(pass.state().with(WRITTEN, receipt));
    }

    private static Value receipt(Value revision, Value configMap, Value secret) {
        return Value.emptyMap()
                .with("of", revision)
                .with("configMap", configMap.get("metadata.resourceVersion"))
                .with("secret", secret.get("metadata.resourceVersion"));
    }
}
