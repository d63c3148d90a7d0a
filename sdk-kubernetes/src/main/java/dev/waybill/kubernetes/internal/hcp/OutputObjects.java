package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.OutputKeys;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.TfeSync;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ConfigMap and the Secret, of one name, that hold a workspace's outputs. */
final class OutputObjects {
    private static final String WRITTEN = "outputs";
    private static final String LEFT_OUT = "outputsLeftOut";

    /** How publishing went. It never changes whether the object is ready. */
    record Report(boolean written, String problem) {}

    private OutputObjects() {}

    static boolean wereWritten(Pass pass) {
        return pass.state().has(WRITTEN);
    }

    /**
     * Reads the outputs only if there are new ones, or someone has edited or deleted our copy.
     *
     * @param suffix follows the object's name in those of the ConfigMap and the Secret
     * @param revision changes whenever the outputs may have
     */
    static Report publish(Pass pass, TfeSync sync, SyncResult result, String suffix, Value revision) {
        String name = DerivedNames.object("", pass.name(), suffix);
        Optional<Value> configMap = pass.neighbours().findOwned(ResourceType.CONFIG_MAP, name);
        Optional<Value> secret = pass.neighbours().findOwned(ResourceType.SECRET, name);
        if (configMap.isEmpty()
                || secret.isEmpty()
                || !pass.state().find(WRITTEN).equals(Optional.of(receipt(revision, configMap.get(), secret.get())))) {
            try {
                write(pass, name, result.details().get("workspaceID").asString(), sync.outputs(result), revision);
            } catch (ResponseException failure) {
                if (failure.status() != 403 && failure.status() != 404) {
                    throw failure;
                }
                return new Report(
                        false, "The outputs in " + name + " are not kept current; let the token read state outputs.");
            }
        }
        return new Report(
                true,
                OutputKeys.explain(
                        pass.state().find(LEFT_OUT).map(Value::asStringList).orElse(List.of())));
    }

    private static void write(Pass pass, String name, String workspaceId, Outputs outputs, Value revision) {
        Map<String, String> plain = new TreeMap<>();
        Map<String, Secret> sensitive = new TreeMap<>();
        List<String> leftOut = new ArrayList<>();
        for (Output output : outputs) {
            if (output.reveal().isNull()) {
                continue;
            }
            if (!OutputKeys.isAllowed(output.name())) {
                leftOut.add(output.name());
            } else if (output.isSensitive()) {
                sensitive.put(output.name(), output.secret());
            } else {
                plain.put(output.name(), output.text());
            }
        }
        Map<String, String> labels = Map.of("workspaceID", workspaceId);
        // The Secret is first, so that a revoked value goes even if the ConfigMap is refused.
        Value secret = pass.neighbours().writeSecret(name, labels, sensitive);
        Value configMap = pass.neighbours().writeConfigMap(name, labels, plain);
        Value state = pass.state().with(WRITTEN, receipt(revision, configMap, secret));
        pass.saveState(leftOut.isEmpty() ? state.without(LEFT_OUT) : state.with(LEFT_OUT, leftOut));
    }

    private static Value receipt(Value revision, Value configMap, Value secret) {
        return Value.emptyMap()
                .with("of", revision)
                .with("configMap", configMap.get("metadata.resourceVersion"))
                .with("secret", secret.get("metadata.resourceVersion"));
    }
}
