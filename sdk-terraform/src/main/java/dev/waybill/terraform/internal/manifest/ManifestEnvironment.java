package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads Kubernetes' {@code env}, {@code envFrom} and {@code valueFrom}, which both projects borrow. */
final class ManifestEnvironment {
    private static final List<String> OF_A_POD = List.of("fieldRef", "resourceFieldRef", "fileKeyRef");

    private ManifestEnvironment() {}

    static void readEnv(Fields parent, ManifestSpec spec, List<ManifestSpec.Values> into) {
        for (Fields variable : parent.objects("env")) {
            String name = variable.requiredString("name");
            String literal = variable.string("value").orElse("");
            if (!name.isEmpty()) {
                variable.read("name", unused -> {
                    ChildEnvironment.check(name, literal);
                    return name;
                });
            }
            Optional<Value> ofPod = variable.value("valueFrom")
                    .filter(from -> from.isMap() && OF_A_POD.stream().anyMatch(from::has));
            if (ofPod.isPresent()) {
                spec.podFields.addVariable(name, ofPod.get());
            } else if (variable.has("valueFrom")) {
                into.add(readValue(variable, spec, "env", name, literal));
            } else {
                EnvironmentText text = new EnvironmentText(name, literal);
                if (text.references().stream().anyMatch(spec.podFields.variableNames::contains)) {
                    spec.findings.refuse(variable, "value", "it is worked out before the pod's own fields are known");
                }
                into.add(text);
            }
        }
    }

    static void readEnvFrom(Fields parent, ManifestSpec spec, List<ManifestSpec.Values> into) {
        for (Fields from : parent.objects("envFrom")) {
            String prefix = from.string("prefix").orElse("");
            from.object("configMapRef")
                    .ifPresent(
                            ref -> into.add(allOf(spec.reference(ManifestObjects.CONFIG_MAP, ref, "envFrom"), prefix)));
            from.object("secretRef")
                    .ifPresent(ref -> into.add(allOf(spec.reference(ManifestObjects.SECRET, ref, "envFrom"), prefix)));
        }
    }

    /** Makes a variable of every key of an object. */
    static ManifestSpec.Values allOf(Reference reference, String prefix) {
        return objects -> {
            Inputs entries = objects.entries(reference);
            Inputs.Builder variables = Inputs.builder();
            // A ConfigMap's binaryData is among its entries, and Kubernetes makes no variable of that.
            entries.names().stream()
                    .filter(key -> entries.isSensitive(key)
                            || !entries.reveal(key).asString().contains("\0"))
                    .forEach(key -> variables.put(prefix + key, ManifestObjects.textOf(entries, key)));
            return Optional.of(variables.build());
        };
    }

    /** An entry's one value: that which its {@code valueFrom} names, or else the literal. */
    static ManifestSpec.Values readValue(Fields entry, ManifestSpec spec, String field, String name, Object literal) {
        Function<ManifestObjects, Optional<Object>> value = entry.object("valueFrom")
                .flatMap(from -> readValueFrom(entry, from, spec, field))
                .orElse(objects -> Optional.of(literal));
        return objects -> value.apply(objects).map(found -> Inputs.of(Map.of(name, found)));
    }

    private static Optional<Function<ManifestObjects, Optional<Object>>> readValueFrom(
            Fields entry, Fields from, ManifestSpec spec, String field) {
        if (entry.value("value").filter(value -> !value.equals(Value.of(""))).isPresent()) {
            entry.problem("has both value and valueFrom; keep one");
        }
        OF_A_POD.forEach(key -> from.refuse(key, "only a variable in env can come from the pod"));
        Optional<Fields> secret = from.object("secretKeyRef");
        Optional<Fields> configMap = from.object("configMapKeyRef");
        if (secret.isPresent() == configMap.isPresent()) {
            from.problem("needs exactly one of secretKeyRef and configMapKeyRef");
        }
        return secret.or(() -> configMap).map(ref -> {
            String kind = secret.isPresent() ? ManifestObjects.SECRET : ManifestObjects.CONFIG_MAP;
            Reference reference = spec.reference(kind, ref, field);
            String key = ref.requiredString("key");
            return objects -> objects.entry(reference, key);
        });
    }
}
