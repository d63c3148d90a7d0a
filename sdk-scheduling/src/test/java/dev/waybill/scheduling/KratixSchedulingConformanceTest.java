package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class KratixSchedulingConformanceTest {
    @TempDir
    Path temp;

    @TestFactory
    Stream<DynamicTest> decidesAsKratixDoes() throws IOException {
        List<Value> cases = Json.parse(Files.readAllBytes(Needs.shared("data/kratix/scheduling.json")))
                .get("cases")
                .asList();
        assertThat(cases).isNotEmpty();
        return cases.stream().map(vector -> dynamicTest(vector.get("id").asString(), () -> check(vector)));
    }

    @Test
    void readsTheDestinationsOfTheKratixGuide() {
        assertThat(Destination.readAll(Needs.shared("data/manifests/founding")))
                .isNotEmpty()
                .allSatisfy(destination -> assertThat(destination.stateStore()).isPresent());
    }

    private void check(Value vector) throws IOException {
        Value expected = vector.get("expected");
        Path pipeline = runPipeline(vector);
        if (expected.has("error")) {
            assertThatThrownBy(() -> schedule(vector, pipeline))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(expected.get("error").asString());
            return;
        }
        Schedule schedule = schedule(vector, pipeline);
        assertThat(schedule.status().value()).isEqualTo(expected.get("status").asString());
        assertThat(schedule.removed())
                .containsExactlyInAnyOrderElementsOf(assignments(expected.get("removedPlacements")));
        List<Value> groups = expected.get("groups").asList();
        assertThat(schedule.groups()).hasSameSizeAs(groups);
        for (int i = 0; i < groups.size(); i++) {
            checkGroup(schedule.groups().get(i), groups.get(i));
        }
        assertThat(schedule.explain()).contains(expected.get("status").asString());
    }

    private static void checkGroup(GroupSchedule actual, Value expected) {
        WorkloadGroup group = actual.group();
        assertThat(group.directory()).isEqualTo(expected.get("directory").asString());
        assertThat(group.id()).isEqualTo(expected.get("id").asString());
        assertThat(group.files().paths())
                .containsExactlyElementsOf(expected.get("files").asStringList());
        assertThat(group.selector()).isEqualTo(expected.get("selector").asStringMap());
        assertThat(names(actual.eligible())).isEqualTo(expected.get("eligible").asStringList());
        assertThat(actual.misplaced()).isEqualTo(expected.get("misplacedOn").asStringList());
        assertThat(actual.status().value()).isEqualTo(expected.get("status").asString());
        List<String> placedOn =
                actual.assignments().stream().map(Assignment::destination).toList();
        if (expected.has("placedOn.exactly")) {
            assertThat(placedOn)
                    .containsExactlyInAnyOrderElementsOf(
                            expected.get("placedOn.exactly").asStringList());
        } else {
            assertThat(placedOn)
                    .hasSize(1)
                    .isSubsetOf(expected.get("placedOn.oneOf").asStringList());
        }
    }

    private Path runPipeline(Value vector) throws IOException {
        Path pipeline = Files.createTempDirectory(temp, "pipeline");
        Path output = Files.createDirectory(pipeline.resolve("output"));
        for (String path : vector.get("outputFiles").asStringList()) {
            if (path.endsWith("/")) {
                Files.createDirectories(output.resolve(path));
            } else {
                Fixtures.write(output.resolve(path), path);
            }
        }
        Value selectors = vector.get(vector.get("workflow").asString() + "WorkflowSelectors");
        Fixtures.write(pipeline.resolve("metadata/destination-selectors.yaml"), selectors.toJson());
        return pipeline;
    }

    private static Schedule schedule(Value vector, Path pipeline) {
        Work.Builder work = Work.builder()
                .promise("bucket")
                .pipeline("render")
                .dryRun(flag(vector, "dryRun"))
                .promiseSelectors(PromiseSelectors.of(vector.get("promiseSelectors").asList().stream()
                        .map(entry -> labels(entry, "matchLabels"))
                        .toList()))
                .readPipeline(pipeline.resolve("output"), pipeline.resolve("metadata"));
        if (vector.get("workflow").asString().equals("resource")) {
            work.resource("default", "photos");
        } else {
            work.dependency();
        }
        if (flag(vector, "inheritPromiseWorkflow")) {
            work.inheritSelectors(DestinationSelector.readAll(Fixtures.write(
                    pipeline.resolve("inherited.yaml"),
                    vector.get("promiseWorkflowSelectors").toJson())));
        }
        List<Destination> destinations = vector.get("destinations").asList().stream()
                .map(destination -> Destination.builder(destination.get("name").asString())
                        .labels(labels(destination, "labels"))
                        .strictMatchLabels(flag(destination, "strictMatchLabels"))
                        .terminating(flag(destination, "terminating"))
                        .build())
                .toList();
        return Scheduler.of(destinations).schedule(work.build(), assignments(vector.get("existingPlacements")));
    }

    private static List<Assignment> assignments(Value placements) {
        return placements.asList().stream()
                .map(placement -> Assignment.of(
                        placement.get("directory").asString(),
                        placement.get("destination").asString()))
                .toList();
    }

    private static Map<String, String> labels(Value owner, String field) {
        return owner.find(field).map(Value::asStringMap).orElse(Map.of());
    }

    private static boolean flag(Value owner, String field) {
        return owner.find(field).map(Value::asBoolean).orElse(false);
    }
}
