package dev.waybill.terraform;

import dev.waybill.core.Secret;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.ManifestObjects.Reference;
import dev.waybill.terraform.internal.cli.ChildEnvironment;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads Kubernetes' {@code env}, {@code envFrom} and {@code valueFrom}, which both projects borrow. */
final class ManifestEnvironment {
    private ManifestEnvironment() {}

    static void readEnv(Fields parent, ManifestSpec spec) {
        for (Fields variable : parent.objects("env")) {
            String name = variable.requiredString("name");
            String literal = variable.string("value").orElse("");
            if (!name.isEmpty()) {
                variable.read("name", unused -> {
                    ChildEnvironment.check(name, literal);
                    return name;
                });
            }
            Function<ManifestObjects, Optional<Object>> value =
                    readValueFrom(variable, spec, "env").orElse(objects -> Optional.of(literal));
            spec.settings.add((unit, objects) -> value.apply(objects).ifPresent(text -> set(unit, name, text)));
        }
    }

    static void readEnvFrom(Fields parent, ManifestSpec spec) {
        for (Fields from : parent.objects("envFrom")) {
            String prefix = from.string("prefix").orElse("");
            from.object("configMapRef")
                    .ifPresent(ref -> addAll(spec, spec.reference(ManifestObjects.CONFIG_MAP, ref, "envFrom"), prefix));
            from.object("secretRef")
                    .ifPresent(ref -> addAll(spec, spec.reference(ManifestObjects.SECRET, ref, "envFrom"), prefix));
        }
    }

    /** Makes a variable of every key of an object. */
    static void addAll(ManifestSpec spec, Reference reference, String prefix) {
        spec.settings.add((unit, objects) -> {
            Inputs entries = objects.entries(reference);
            entries.names().forEach(key -> set(unit, prefix + key, ManifestObjects.textOf(entries, key)));
        });
    }

    /** How to get the value that an entry's {@code valueFrom} names; empty if it has none. */
    static Optional<Function<ManifestObjects, Optional<Object>>> readValueFrom(
            Fields entry, ManifestSpec spec, String field) {
        Optional<Fields> found = entry.object("valueFrom");
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Fields from = found.get();
        if (entry.has("value")) {
            entry.problem("has both value and valueFrom; keep one");
        }
        for (String ofAPod : List.of("fieldRef", "resourceFieldRef", "fileKeyRef")) {
            from.refuse(ofAPod, "Terraform runs in this process, not in a pod of its own");
        }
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

    private static void set(CliUnit.Builder unit, String name, Object text) {
        if (text instanceof Secret secret) {
            unit.environment(name, secret);
        } else {
            unit.environment(name, text.toString());
        }
    }
}
