package dev.waybill.kubernetes.internal.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.internal.manifest.ManifestObjects;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Copies of the Secrets and ConfigMaps that an object reads, for a destroy that finds them deleted too. They are in one
 * Secret, which has no owner, or a deletion in the foreground would take it first.
 */
final class TeardownCopies {
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade this controller.");
    private static final String KEY = "objects";
    private static final int SECRET_CAPACITY = 1 << 20;

    private final Pass pass;
    private final String secretName;

    TeardownCopies(Pass pass) {
        this.pass = pass;
        secretName = "waybill-teardown-" + pass.object().get("metadata.uid").asString();
    }

    /** {@code settled} says that a run has succeeded without whatever is missing now, so that its copy can go. */
    void keep(boolean settled) {
        List<Reference> references = ManifestReader.read(pass.object()).references;
        if (references.isEmpty()) {
            return;
        }
        Value before = settled ? Value.emptyMap() : kept();
        Map<String, Map<String, String>> objects = new TreeMap<>();
        for (Reference reference : references) {
            String key = keyOf(reference.kind(), reference.namespace(), reference.name());
            read(reference).or(() -> entries(before, key)).ifPresent(found -> objects.put(key, found));
        }
        String document = Value.emptyMap()
                .with("version", FORMAT.newest())
                .with(KEY, objects)
                .toJson();
        if (document.getBytes(UTF_8).length > SECRET_CAPACITY) {
            pass.event(Outcome.failed(
                    "InputsNotKept",
                    "Its Secrets and ConfigMaps are too large to copy. Delete them only after this object."));
            return;
        }
        pass.neighbours()
                .writeUnowned(
                        ResourceType.SECRET,
                        secretName,
                        secret -> secret.with("metadata.annotations", Map.of("waybill.dev/teardown-of", pass.name()))
                                .with("data", Map.of(KEY, Neighbours.encode(Secret.of(document)))));
    }

    /** The lookup, with the copies for the objects that it no longer finds. */
    ManifestLookup behind(ManifestLookup live) {
        return new ManifestLookup() {
            @Override
            public boolean allowsCrossNamespaceReferences() {
                return live.allowsCrossNamespaceReferences();
            }

            @Override
            public Source source(SourceReference reference) {
                return live.source(reference);
            }

            @Override
            public Backend defaultBackend(TerraformManifest manifest) {
                return live.defaultBackend(manifest);
            }

            @Override
            public Optional<Map<String, Secret>> secret(String namespace, String name) {
                return live.secret(namespace, name)
                        .or(() -> entries(kept(), keyOf(ManifestObjects.SECRET, namespace, name))
                                .map(TeardownCopies::hidden));
            }

            @Override
            public Optional<Map<String, String>> configMap(String namespace, String name) {
                return live.configMap(namespace, name)
                        .or(() -> entries(kept(), keyOf(ManifestObjects.CONFIG_MAP, namespace, name)));
            }
        };
    }

    void remove() {
        pass.neighbours().deleteUnowned(ResourceType.SECRET, secretName);
    }

    private Optional<Map<String, String>> read(Reference reference) {
        if (reference.kind().equals(ManifestObjects.CONFIG_MAP)) {
            return pass.neighbours().configMap(reference.name());
        }
        try {
            return pass.neighbours()
                    .sharedSecret(reference.namespace(), reference.name())
                    .map(TeardownCopies::revealed);
        } catch (InvalidInputException forTheRunToReport) {
            return Optional.empty();
        }
    }

    private String keyOf(String kind, String namespace, String name) {
        return kind + "/" + (namespace.equals(pass.namespace()) ? "" : namespace + "/") + name;
    }

    private Value kept() {
        Optional<Value> document = pass.neighbours()
                .secret(secretName)
                .map(entries -> entries.get(KEY))
                .map(text -> Json.parse(text.reveal(), "Secret " + secretName));
        document.ifPresent(found -> FORMAT.require("The Secret " + secretName, found));
        return document.map(found -> found.get(KEY)).orElse(Value.emptyMap());
    }

    private static Optional<Map<String, String>> entries(Value objects, String key) {
        return objects.find(Value.pathOf(key)).map(Value::asStringMap);
    }

    private static Map<String, String> revealed(Map<String, Secret> entries) {
        Map<String, String> texts = new TreeMap<>();
        entries.forEach((key, secret) -> texts.put(key, secret.reveal()));
        return texts;
    }

    private static Map<String, Secret> hidden(Map<String, String> texts) {
        Map<String, Secret> entries = new TreeMap<>();
        texts.forEach((key, text) -> entries.put(key, Secret.of(text)));
        return entries;
    }
}
