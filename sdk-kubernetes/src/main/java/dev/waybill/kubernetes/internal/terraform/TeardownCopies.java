package dev.waybill.kubernetes.internal.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Copies of what an object reads, for a destroy that finds it deleted too: its Secrets and ConfigMaps in one Secret, and
 * its source in the controller's directory. The Secret has no owner, or a deletion in the foreground would take it first.
 */
final class TeardownCopies {
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade this controller.");
    private static final String KEY = "objects";
    private static final int SECRET_CAPACITY = 1 << 20;

    private final Pass pass;
    private final String secretName;
    private final Path directory;

    TeardownCopies(Pass pass, Path work) {
        this.pass = pass;
        String uid = pass.object().get("metadata.uid").asString();
        secretName = "waybill-teardown-" + uid;
        directory = work.resolve("teardown").resolve(uid);
    }

    /** {@code settled} says that a run has succeeded without whatever is missing now, so that its copy can go. */
    void keepObjects(TerraformManifest manifest, boolean settled) {
        if (manifest.secretNames().isEmpty() && manifest.configMapNames().isEmpty()) {
            return;
        }
        Value before = settled ? Value.emptyMap() : kept();
        Map<String, Map<String, String>> objects = new TreeMap<>();
        for (String name : manifest.secretNames()) {
            pass.neighbours()
                    .secret(name)
                    .map(TeardownCopies::revealed)
                    .or(() -> entries(before, "Secret/" + name))
                    .ifPresent(found -> objects.put("Secret/" + name, found));
        }
        for (String name : manifest.configMapNames()) {
            pass.neighbours()
                    .configMap(name)
                    .or(() -> entries(before, "ConfigMap/" + name))
                    .ifPresent(found -> objects.put("ConfigMap/" + name, found));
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
                        .or(() -> entries(kept(), "Secret/" + name)
                                .filter(own -> namespace.equals(pass.namespace()))
                                .map(TeardownCopies::hidden));
            }

            @Override
            public Optional<Map<String, String>> configMap(String namespace, String name) {
                return live.configMap(namespace, name).or(() -> entries(kept(), "ConfigMap/" + name));
            }
        };
    }

    /** Copies a checkout, unless its revision is the one that is kept. */
    void keepSource(Path checkout, String revision) {
        if (keptRevision().equals(Optional.of(revision))) {
            return;
        }
        Disk.deleteTree(directory);
        Disk.createDirectories(directory.resolve("tree"));
        Source.of(checkout)
                .checkOut(Source.Target.of(directory.resolve("tree")).withUnusableListener((path, problem) -> {}));
        // Last, so that half a copy counts as none.
        Disk.writeAtomically(directory.resolve("revision"), revision.getBytes(UTF_8));
    }

    Optional<Source> source() {
        return keptRevision().map(revision -> target -> {
            Source.of(directory.resolve("tree")).checkOut(target);
            return revision;
        });
    }

    void remove() {
        pass.neighbours().deleteUnowned(ResourceType.SECRET, secretName);
        Disk.deleteTree(directory);
    }

    private Optional<String> keptRevision() {
        Path file = directory.resolve("revision");
        try {
            return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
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
