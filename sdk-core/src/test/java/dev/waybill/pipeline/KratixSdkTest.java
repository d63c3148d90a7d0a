package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KratixSdkTest {
    @TempDir
    Path root;

    private KratixSdk sdk;

    @BeforeEach
    void pointAtTemporaryDirectories() {
        sdk = builder().build();
    }

    @Test
    void readsARequest() throws IOException {
        Resource request = request("""
                apiVersion: example.syntasso.io/v1alpha1
                kind: S3
                metadata: {name: assets, namespace: default, labels: {kratix.io/promise-name: s3}, annotations: null}
                spec: {size: 9007199254740993, zones: [a, b], owner: null}
                status: {message: Pending}
                """);

        assertThat(request).hasToString("S3 default/assets");
        assertThat(request.getGroupVersionKind())
                .isEqualTo(GroupVersionKind.of("example.syntasso.io", "v1alpha1", "S3"));
        assertThat(request.getLabels()).containsExactly(Map.entry("kratix.io/promise-name", "s3"));
        assertThat(request.getAnnotations()).isEmpty();
        assertThat(request.getValue("spec.size").asLong()).isEqualTo(9007199254740993L);
        assertThat(request.getValue("spec.zones[1]").asString()).isEqualTo("b");
        assertThat(request.getValue("spec.owner").isNull()).isTrue();
        assertThat(request.getStatus().set("message", "Changed").get("message")).isEqualTo(Value.of("Changed"));
        assertThat(request.getStatus().get("message").asString()).isEqualTo("Pending");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "spec:", "spec: 5", "spec: {team: null}", "spec: [a]"})
    void theFallbackAppliesWhateverIsInTheWay(String text) throws IOException {
        assertThat(request(text).getValue("spec.team", "none").asString()).isEqualTo("none");
    }

    @Test
    void anEmptyInputIsAnEmptyObjectButAMissingOneIsAnError() throws IOException {
        assertThatThrownBy(sdk::readPromiseInput).hasMessageContainingAll("object.yaml", "does not exist");

        Resource empty = request("# nothing\n");
        assertThat(empty.getName() + empty.getNamespace()).isEmpty();
        assertThat(empty.getLabels()).isEmpty();
        assertThatThrownBy(() -> empty.getValue("spec.team")).hasMessageEndingWith("object.yaml: spec.team is missing");
        assertThat(request("apiVersion: v1").getGroupVersionKind()).isEqualTo(GroupVersionKind.of("", "v1", ""));
        assertThatThrownBy(() -> request("- a")).hasMessageContainingAll("object.yaml", "must be a map");
    }

    @Test
    void theFirstContainerFindsNoStatusOrSelectors() {
        assertThat(sdk.readStatus().get("")).isEqualTo(Value.emptyMap());
        assertThat(sdk.readDestinationSelectors()).isEmpty();
    }

    @Test
    void outputReplacesAFileAndLeavesNothingElse() {
        sdk.writeOutput("a/b/main.tf", "first");
        sdk.writeOutput("./a/b/main.tf", "second");

        assertThat(root.resolve("output/a/b/main.tf")).hasContent("second");
        assertThat(root.resolve("output/a/b").toFile().list()).containsExactly("main.tf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x", "a/../../x", "..", "a\\..\\x", ".git/config", "a/.GIT/x", "", ".", "a/", "a\0b"})
    void anUnsafeOutputPathWritesNothing(String path) {
        assertThatThrownBy(() -> sdk.writeOutput(path, "x")).isInstanceOf(InvalidInputException.class);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void outputLeavesItsDirectoryNeitherByAnAbsolutePathNorByALink() throws IOException {
        Path outside = Files.createDirectory(root.resolve("outside"));
        Files.createSymbolicLink(Files.createDirectory(root.resolve("output")).resolve("link"), outside);

        assertThatThrownBy(() -> sdk.writeOutput(outside.resolve("x").toString(), "x"))
                .hasMessageContaining("absolute");
        assertThatThrownBy(() -> sdk.writeOutput("link/new/x", "x")).hasMessageContaining("through a link");
        assertThat(outside).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"y", "n", "no", "08", "1e3", "0o17", "1.10", "null", "2031-04-05", "1_000", ""})
    void aLabelThatLooksLikeAnotherTypeIsQuoted(String value) {
        List<DestinationSelector> selectors = List.of(DestinationSelector.of("on", Map.of("y", value)));

        sdk.writeDestinationSelectors(selectors);

        assertThat(root.resolve("metadata/destination-selectors.yaml"))
                .hasContent("- directory: \"on\"\n  matchLabels:\n    \"y\": \"" + value + "\"\n");
        assertThat(sdk.readDestinationSelectors()).isEqualTo(selectors);
    }

    @ParameterizedTest
    @CsvSource({
        "., team, 'x,b=y', invalid-label",
        "., a!, x, invalid-label",
        "a/b, team, x, nested-directory",
        "/, team, x, nested-directory",
        ".., team, x, nested-directory"
    })
    void badSelectorsAreRefusedWhenWritten(String directory, String key, String value, String kind) {
        assertThatThrownBy(() ->
                        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(directory, Map.of(key, value)))))
                .hasMessageContainingAll("destination-selectors.yaml", "[0]", kind);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void badSelectorsCanStillBeRead() throws IOException {
        Files.writeString(
                Files.createDirectory(root.resolve("metadata")).resolve("destination-selectors.yaml"),
                "- {directory: a/b, matchLabels: {team: 'x,b=y'}}");

        assertThat(sdk.readDestinationSelectors())
                .containsExactly(DestinationSelector.of("a/b", Map.of("team", "x,b=y")));
    }

    @Test
    void updatingStatusKeepsAnEarlierContainersKeysAndConditions() {
        sdk.writeStatus(Status.empty()
                .set("db.host", "a")
                .set("stale", true)
                .setCondition(Condition.unknown("Ready"))
                .setCondition(Condition.of("Billed", true)));
        Condition ready = Condition.of("Ready", true)
                .withReason("Made")
                .withMessage("done")
                .withLastTransitionTime(Instant.parse("2031-04-05T06:07:08.9Z"));

        builder()
                .build()
                .updateStatus(
                        status -> status.set("db.port", 5432).remove("stale").setCondition(ready));

        assertThat(sdk.readStatus().get("")).isEqualTo(Json.parse("""
                {"db": {"host": "a", "port": 5432}, "conditions": [
                  {"type": "Ready", "status": "True", "reason": "Made", "message": "done",
                   "lastTransitionTime": "2031-04-05T06:07:08Z"},
                  {"type": "Billed", "status": "True"}]}
                """));
        assertThat(sdk.readStatus().condition("Ready")).contains(ready);
        assertThat(sdk.readStatus().condition("Other")).isEmpty();
    }

    @Test
    void aStatusThatKratixWouldFailOnOrDropIsRefused() {
        sdk.writeStatus(Status.empty().set("message", "kept"));

        assertThatThrownBy(() -> sdk.updateStatus(status -> status.set("kratix.x", 1)))
                .hasMessageContaining("'kratix'");
        assertThatThrownBy(() -> sdk.updateStatus(status -> status.set("conditions[0].status", "True")))
                .hasMessageContaining("conditions[0] has no 'type'");
        assertThatThrownBy(() -> sdk.updateStatus(status -> status.set("message.x", 1)))
                .hasMessageContaining("message must be a map");
        assertThatThrownBy(() -> Status.empty().set("", 1)).hasMessageContaining("empty");
        assertThat(root.resolve("metadata/status.yaml")).hasContent("message: kept");
    }

    @Test
    void suspendsAndRetries() {
        Path control = root.resolve("metadata/workflow-control.yaml");

        sdk.writeSuspend("");
        assertThat(control).hasContent("suspend: true");
        sdk.writeRetryAfter(Duration.ofMinutes(90), "no");
        assertThat(control).hasContent("retryAfter: 1h30m\nmessage: \"no\"");
        assertThatThrownBy(() -> sdk.writeRetryAfter(Duration.ZERO, "")).hasMessageContaining("above zero");
    }

    @Test
    void readsKratixsVariables() {
        KratixSdk set = builder()
                .environment(Map.ofEntries(
                        Map.entry("KRATIX_WORKFLOW_ACTION", "delete"),
                        Map.entry("KRATIX_WORKFLOW_TYPE", "promise"),
                        Map.entry("KRATIX_PROMISE_NAME", "s3"),
                        Map.entry("KRATIX_PIPELINE_NAME", "clean"),
                        Map.entry("KRATIX_OBJECT_GROUP", "g"),
                        Map.entry("KRATIX_OBJECT_VERSION", "v"),
                        Map.entry("KRATIX_OBJECT_KIND", "K"),
                        Map.entry("KRATIX_OBJECT_NAME", "n"),
                        Map.entry("KRATIX_OBJECT_NAMESPACE", "ns"),
                        Map.entry("KRATIX_CRD_PLURAL", "ks"),
                        Map.entry("KRATIX_CLUSTER_SCOPED", "true"),
                        Map.entry("KRATIX_DRY_RUN", "true")))
                .build();

        assertThat(List.of(
                        set.promiseName(),
                        set.pipelineName(),
                        set.objectName(),
                        set.objectNamespace(),
                        set.crdPlural()))
                .containsExactly("s3", "clean", "n", "ns", "ks");
        assertThat(set.objectGroupVersionKind()).isEqualTo(GroupVersionKind.of("g", "v", "K"));
        assertThat(flags(set)).containsExactly(false, true, false, true, true, true);
        assertThat(flags(sdk)).containsOnly(false);
        assertThat(sdk.workflowAction() + sdk.workflowType()).isEmpty();
    }

    @Test
    void publishingGoesThroughAReplacedPublisher() throws IOException {
        List<StatusPublisher.Update> updates = new ArrayList<>();
        Resource request = request("metadata: {name: a}");

        builder()
                .statusPublisher(updates::add)
                .build()
                .publishStatus(request, Status.empty().set("step", 1));

        assertThat(updates).singleElement().satisfies(update -> {
            assertThat(update.resource()).isEqualTo(request);
            assertThat(update.status()).isEqualTo(Value.of(Map.of("step", 1)));
        });
    }

    @Test
    void publishingOutsideAPodSaysWhatIsMissing() throws IOException {
        Resource request = request("{apiVersion: a/v1, kind: A, metadata: {name: a}}");
        KratixSdk withPlural =
                builder().environment(Map.of("KRATIX_CRD_PLURAL", "as")).build();

        assertThatThrownBy(() -> sdk.publishStatus(request, Status.empty())).hasMessageContaining("KRATIX_CRD_PLURAL");
        assertThatThrownBy(() -> withPlural.publishStatus(request, Status.empty()))
                .hasMessageContaining("not a pod");
    }

    private static List<Boolean> flags(KratixSdk sdk) {
        return List.of(
                sdk.isConfigureAction(),
                sdk.isDeleteAction(),
                sdk.isResourceWorkflow(),
                sdk.isPromiseWorkflow(),
                sdk.isClusterScoped(),
                sdk.isDryRun());
    }

    private KratixSdk.Builder builder() {
        return KratixSdk.builder()
                .inputDir(root.resolve("input"))
                .outputDir(root.resolve("output"))
                .metadataDir(root.resolve("metadata"))
                .environment(Map.of());
    }

    private Resource request(String text) throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("input")).resolve("object.yaml"), text);
        return sdk.readResourceInput();
    }
}
