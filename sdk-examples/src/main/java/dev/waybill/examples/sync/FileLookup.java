package dev.waybill.examples.sync;

import static dev.waybill.examples.sync.ManifestSet.text;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.DataLookup;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for a cluster with the Secrets and ConfigMaps that lie among the manifests. */
record FileLookup(List<Value> objects) implements DataLookup {

    @Override
    public Optional<Map<String, Secret>> secret(String namespace, String name) {
        return find("Secret", namespace, name).map(secret -> {
            Map<String, Secret> entries = new HashMap<>();
            entries(secret, "data").forEach((key, value) -> entries.put(key, decode(value)));
            entries(secret, "stringData").forEach((key, value) -> entries.put(key, Secret.of(value.asString())));
            return entries;
        });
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

    private static Map<String, Value> entries(Value secret, String field) {
        return secret.find(field).map(Value::asMap).orElse(Map.of());
    }

    private static Secret decode(Value base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64.asString().replaceAll("[\r\n]", ""));
            return Secret.of(new String(bytes, StandardCharsets.UTF_8));
        } catch (IllegalArgumentException notBase64) {
            throw base64.invalid("must be base64. Put plain text under stringData");
        }
    }

    @Override
    public String toString() {
        return objects.size() + " objects from files";
    }
}
