package dev.waybill.cli.internal.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.DataLookup;
import dev.waybill.tfe.sync.AgentPoolSpec;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.AgentTokenSpec;
import dev.waybill.tfe.sync.ModuleSpec;
import dev.waybill.tfe.sync.ProjectSpec;
import dev.waybill.tfe.sync.RunsCollectorSpec;
import dev.waybill.tfe.sync.SyncSpec;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.WorkspaceSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The operator's manifests among some files, all valid, with what others refer to first. */
public record ManifestSet(List<Value> manifests, List<Entry> entries) {
    private static final List<String> KINDS =
            List.of("Project", "AgentPool", "AgentToken", "Workspace", "Module", "RunsCollector");

    public record Entry(SyncSpec spec, SyncStore store) {}

    /** Reports the problems of every manifest together, so that nothing is synced from a half-valid set. */
    public static ManifestSet read(Path fileOrDirectory, Path stateDirectory) {
        List<Value> objects = Yaml.standard().readManifests(fileOrDirectory);
        List<Value> manifests = objects.stream()
                .filter(ManifestSet::isTheOperators)
                .sorted(Comparator.comparingInt(manifest -> KINDS.indexOf(text(manifest, "kind"))))
                .toList();
        if (manifests.isEmpty()) {
            throw new InvalidInputException(
                    fileOrDirectory + " holds no manifest with apiVersion app.terraform.io/v1alpha2. Add one of: "
                            + String.join(", ", KINDS));
        }
        DataLookup lookup = new FileLookup(objects);
        Map<Path, Value> owners = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Value manifest : manifests) {
            try {
                Path folder = folderOf(manifest, stateDirectory);
                Value earlier = owners.putIfAbsent(folder, manifest);
                if (earlier != null) {
                    throw manifest.get("metadata.name")
                            .invalid("is also used at "
                                    + earlier.get("metadata.name").location() + ". Rename one.");
                }
                entries.add(new Entry(spec(manifest, lookup, folder), SyncStore.file(folder.resolve("state.json"))));
            } catch (InvalidInputException e) {
                problems.add(e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(String.join("\n", problems));
        }
        return new ManifestSet(manifests, entries);
    }

    /** Generous, so that a slip in the kind or version is reported rather than skipped as someone else's manifest. */
    private static boolean isTheOperators(Value object) {
        return text(object, "apiVersion").contains("app.terraform.io")
                || (KINDS.contains(text(object, "kind")) && object.has("spec.organization"));
    }

    private static SyncSpec spec(Value manifest, DataLookup lookup, Path folder) {
        AgentTokenSink tokens = AgentTokenSink.directory(folder.resolve("tokens"));
        return switch (manifest.get("kind").asString()) {
            case "Project" -> ProjectSpec.fromManifest(manifest);
            case "AgentPool" -> AgentPoolSpec.fromManifest(manifest, tokens);
            case "AgentToken" -> AgentTokenSpec.fromManifest(manifest, tokens);
            case "Workspace" -> WorkspaceSpec.fromManifest(manifest, lookup);
            case "Module" -> ModuleSpec.fromManifest(manifest);
            default -> RunsCollectorSpec.fromManifest(manifest);
        };
    }

    /** As in a cluster, an object is known by its kind, namespace and name, so changing its spec.name renames it. */
    private static Path folderOf(Value manifest, Path stateDirectory) {
        Value kind = manifest.get("kind");
        if (!KINDS.contains(kind.asString())) {
            throw kind.invalid("must be one of " + String.join(", ", KINDS));
        }
        return stateDirectory
                .resolve(kind.asString())
                .resolve(manifest.find("metadata.namespace")
                        .map(ManifestSet::objectName)
                        .orElse("default"))
                .resolve(objectName(manifest.get("metadata.name")));
    }

    private static String objectName(Value name) {
        if (!name.asString().matches("[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?")) {
            throw name.invalid("must be lower-case letters, digits, '-' and '.', as in Kubernetes");
        }
        return name.asString();
    }

    public static String text(Value object, String path) {
        return object.find(path).filter(Value::isString).map(Value::asString).orElse("");
    }
}
