package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Work;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class KratixLayoutConformanceTest {
    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> everyLayoutCase() throws IOException {
        List<Value> cases = Json.parse(Files.readAllBytes(Needs.shared("data/kratix/layout.json")))
                .get("cases")
                .asList();
        assertThat(cases).isNotEmpty();
        return cases.stream().map(vector -> dynamicTest(vector.get("id").asString(), () -> run(vector)));
    }

    private void run(Value vector) throws IOException {
        try (GitRemote remote = GitRemote.create();
                GitStateStore store = GitStateStore.builder(remote.url())
                        .path(vector.get("storePath").asString())
                        .build()) {
            FileSet.Builder initial = FileSet.builder();
            vector.get("initialTree").asStringMap().forEach(initial::add);
            if (!initial.build().isEmpty()) {
                remote.commit("Start", initial.build());
            }
            if (vector.find("hazard").map(Value::asBoolean).orElse(false)) {
                runSafely(vector, remote, store);
                return;
            }
            for (Value step : vector.get("steps").asList()) {
                int commits = remote.commits().size();
                Optional<Delivery> delivery = apply(vector, step, store);
                Optional<String> message = step.find("expectedCommitMessage").map(Value::asString);
                assertThat(remote.commits()).hasSize(commits + (message.isPresent() ? 1 : 0));
                message.ifPresent(text ->
                        assertThat(remote.commits().get(0).message().strip()).isEqualTo(text));
                assertThat(tree(remote).keySet())
                        .containsExactlyInAnyOrderElementsOf(
                                step.get("expectedPaths").asStringList());
                if (step.get("op").asString().equals("write") && step.has("expectedPlacementName")) {
                    assertThat(delivery.orElseThrow().placements())
                            .extracting(StoredPlacement::name)
                            .contains(step.get("expectedPlacementName").asString());
                }
            }
            assertThat(tree(remote)).isEqualTo(vector.get("expectedTree").asStringMap());
        }
    }

    /** Whatever Kratix did, each placement's files change only by its own steps, and nothing is stranded. */
    private void runSafely(Value vector, GitRemote remote, GitStateStore store) throws IOException {
        Map<String, String> expected = Samples.content(remote);
        Map<String, String> owners = initialOwners(vector);
        for (Value step : vector.get("steps").asList()) {
            if (!step.has("placement")) {
                apply(vector, step, store);
                expected = Samples.content(remote);
                continue;
            }
            String directory = directory(vector, destination(vector, step));
            String name = step.get("expectedPlacementName").asString();
            Map<String, String> files = new TreeMap<>();
            filesOf(step).forEach((path, text) -> files.put(FileTree.join(directory, path), text));
            Optional<String> taken = files.keySet().stream()
                    .filter(expected::containsKey)
                    .filter(path -> !owners.getOrDefault(path, "").contains(name))
                    .findFirst();
            if (taken.isPresent()) {
                Samples.assertRefused(
                                remote, DeliveryRefusedException.Reason.NOT_OWNER, () -> apply(vector, step, store))
                        .hasMessageContainingAll(taken.get(), owners.getOrDefault(taken.get(), "a person"));
            } else {
                apply(vector, step, store);
                expected.keySet().removeIf(path -> owners.getOrDefault(path, "").contains(name));
                expected.putAll(files);
                files.keySet().forEach(path -> owners.put(path, name));
            }
            assertThat(Samples.content(remote)).isEqualTo(expected);
            if (step.get("op").asString().equals("delete")) {
                assertThat(tree(remote).keySet()).noneMatch(path -> path.contains(name));
            }
        }
    }

    /** The state file that lists each file of the initial tree, in either form. */
    private static Map<String, String> initialOwners(Value vector) {
        Map<String, String> tree = vector.get("initialTree").asStringMap();
        Map<String, String> owners = new HashMap<>();
        tree.forEach((stateFile, text) -> {
            int at = stateFile.indexOf(".kratix/");
            if (at >= 0) {
                String directory = stateFile.substring(0, at);
                for (String entry :
                        Yaml.standard().parse(text, stateFile).get("files").asStringList()) {
                    String current =
                            SlashPaths.clean("./" + vector.get("storePath").asString() + "/" + entry);
                    owners.put(current.startsWith(directory) ? current : directory + entry, stateFile);
                }
            }
        });
        return owners;
    }

    private static String directory(Value vector, Destination destination) {
        return SlashPaths.clean("./" + vector.get("storePath").asString() + "/" + destination.path());
    }

    private Optional<Delivery> apply(Value vector, Value step, GitStateStore store) throws IOException {
        Destination destination = destination(vector, step);
        switch (step.get("op").asString()) {
            case "write" -> {
                Work work = withOutput(step);
                return Optional.of(store.write(destination, work, work.groups().get(0), DEFAULTS));
            }
            case "delete" -> {
                return Optional.of(store.delete(
                        destination,
                        named(step).build(),
                        step.get("placement.directory").asString(),
                        DEFAULTS));
            }
            case "writeCanaries" -> store.writeCanaries(destination);
            case "deleteCanaries" -> store.deleteCanaries(destination);
            default -> throw step.get("op").invalid("is not known");
        }
        return Optional.empty();
    }

    private static Destination destination(Value vector, Value step) {
        Value found = vector.get("destinations").asList().stream()
                .filter(destination -> destination.get("name").equals(step.get("destination")))
                .findFirst()
                .orElseThrow();
        Destination.Builder destination = Destination.builder(found.get("name").asString())
                .path(found.get("path").asString())
                .filepathMode(FilepathMode.of(found.get("mode").asString()));
        found.find("filename").map(Value::asString).ifPresent(destination::filename);
        return destination.build();
    }

    private static Work.Builder named(Value step) {
        Map<String, String> names = step.get("placement").asStringMap();
        Work.Builder work = Work.builder().promise(names.get("promiseName")).kratixName(names.get("workName"));
        if (!names.get("pipelineName").isEmpty()) {
            work.pipeline(names.get("pipelineName"));
        }
        if (!names.get("resourceName").isEmpty()) {
            return work.resource(names.get("namespace"), names.get("resourceName"));
        }
        return names.get("pipelineName").isEmpty()
                ? work.dependency()
                : work.dependency().pipelineNamespace(names.get("namespace"));
    }

    /** Goes through directories, since only there can a group have no files. */
    private Work withOutput(Value step) throws IOException {
        Path output = Files.createTempDirectory(scratch, "output");
        Path metadata = Files.createTempDirectory(scratch, "metadata");
        FileSet.Builder files = FileSet.builder();
        filesOf(step).forEach(files::add);
        files.build().writeTo(output);
        String group = step.get("placement.directory").asString();
        if (!group.equals(".")) {
            Files.createDirectories(output.resolve(group));
            Value selectors = Value.of(List.of(Map.of("directory", group, "matchLabels", Map.of("any", "label"))));
            Files.writeString(metadata.resolve("destination-selectors.yaml"), selectors.toJson());
        }
        return named(step).readPipeline(output, metadata).build();
    }

    private static Map<String, String> filesOf(Value step) {
        return step.find("files").map(Value::asList).orElse(List.of()).stream()
                .collect(Collectors.toMap(
                        file -> file.get("path").asString(),
                        file -> file.get("content").asString()));
    }
}
