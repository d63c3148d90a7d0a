package dev.waybill.cli.internal.sync;

import static dev.waybill.cli.internal.sync.ManifestSet.text;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.terraform.DataLookup;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for a cluster with the Secrets and ConfigMaps that lie among the manifests. */
record FileLookup(List<Value> objects) implements DataLookup {

    @Override
    public Optional<Map<String, Secret>> secret(String namespace, String name) {
        return find("Secret", namespace, name).map(KubernetesSecret::entries);
    }

    @Override
    public Optional<Map<String, String>> configMap(String namespace, String name) {
        return find("ConfigMap", namespace, name)
                .flatMap(map -> map.find("data"))
                .map(Value::asStringMap);
    }

    private Optional<Value> find(String kind, String namespace, String name) {
        return objects.stream()
                .filter(object -> text(object, "kind").equals(kind)
                        && text(object, "metadata.name").equals(name))
                .filter(object -> object.find("metadata.namespace")
                        .map(Value::asString)
                        .orElse("default")
                        .equals(namespace))
                .findFirst();
    }

    @Override
    public String toString() {
        return objects.size() + " objects from files";
    }
}
