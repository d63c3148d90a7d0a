package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.names;
import static dev.waybill.scheduling.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestReadingTest {
    private static final String MOBILE = """
            apiVersion: platform.kratix.io/v1alpha1
            kind: Destination
            metadata:
              name: mobile
              labels: {workspace: mobile}
            spec:
              path: teams/mobile
              filepath: {mode: none}
            """;
    private static final String PROMISE = """
            apiVersion: platform.kratix.io/v1alpha1
            kind: Promise
            metadata: {name: s3}
            spec:
              destinationSelectors:
                - matchLabels: {env: prod}
                - {}
                - matchLabels: {env: dev, zone: a}
            """;

    @TempDir
    Path folder;

    @Test
    void readsEveryFieldOfWhatKubectlPrints() {
        Path file = write(folder.resolve("list.yaml"), """
                apiVersion: v1
                kind: List
                items:
                - apiVersion: platform.kratix.io/v1alpha1
                  kind: Destination
                  metadata:
                    name: edge
                    labels: {tier: gold, blank: }
                    annotations: {note: hello}
                    creationTimestamp: "2031-04-05T06:07:08Z"
                    deletionTimestamp: "2031-04-06T06:07:08Z"
                    resourceVersion: "17"
                  spec:
                    cleanup: none
                    path: /sites/edge/
                    strictMatchLabels: true
                    initWorkloads: {enabled: false}
                    filepath: {mode: aggregatedYAML, filename: all.yaml}
                    stateStoreRef: {kind: GitStateStore, name: sites}
                  status: {conditions: []}
                """);
        Destination expected = Destination.builder("edge")
                .labels(Map.of("tier", "gold", "blank", ""))
                .annotations(Map.of("note", "hello"))
                .terminating(true)
                .path("/sites/edge/")
                .strictMatchLabels(true)
                .initWorkloads(false)
                .filepathMode(FilepathMode.AGGREGATED_YAML)
                .filename("all.yaml")
                .stateStore("sites")
                .build();
        assertThat(Destination.readAll(file)).containsExactly(expected);
        assertThat(expected.directory()).isEqualTo("sites/edge");
        assertThat(expected.toBuilder().build()).isEqualTo(expected);
    }

    @Test
    void readsADirectoryAsPeopleKeepIt() {
        write(
                folder.resolve("a.yaml"),
                "\uFEFF" + ("---\n# teams\n---\n" + MOBILE + "---\n" + PROMISE).replace("\n", "\r\n"));
        write(folder.resolve("b.json"), """
                {"apiVersion": "platform.kratix.io/v1alpha1", "kind": "Destination",
                 "metadata": {"name": "web"}, "spec": {"path": "web"}}
                """);
        write(folder.resolve("c.yml"), "{apiVersion: other.example/v1, kind: Destination, metadata: {name: theirs}}");
        write(folder.resolve("kustomization.yaml"), "resources: [a.yaml]");
        write(folder.resolve("README.md"), "Not: a: manifest");
        assertThat(names(Destination.readAll(folder))).containsExactly("mobile", "web");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            workspace: mobile  | workspace: 7          | metadata.labels.workspace
            workspace: mobile  | workspace: no         | quotes
            workspace: mobile  | workspace: a b        | invalid-label
            labels:            | label:                | metadata.label
            name: mobile       | name: Mobile          | metadata.name
            teams/mobile       | ../outside            | spec.path
            teams/mobile       | a/.GIT/hooks          | spec.path
            teams/mobile       | teams\\mobile         | spec.path
            teams/mobile       | ""                    | spec.path
            path: teams/mobile | cleanup: all          | path
            filepath           | filePath              | spec.filePath
            mode: none         | filename: ../all.yaml | spec.filepath.filename
            kind: Destination  | kind: destination     | must be Destination
            kind: Destination  | kind: Destination.    | must be Destination
            platform.kratix.io | kratix.io             | apiVersion
            kind: Destination  | kind: Promise         | holds no Destination
            """)
    void refusesAMistakeByFileAndField(String right, String wrong, String message) {
        Path file = write(folder.resolve("teams.yaml"), MOBILE.replace(right, wrong));
        assertThatThrownBy(() -> Destination.readAll(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("teams.yaml", message);
    }

    @Test
    void namesBothFilesThatShareADestinationName() {
        write(folder.resolve("one.yaml"), MOBILE);
        write(folder.resolve("two.yaml"), MOBILE);
        assertThatThrownBy(() -> Destination.readAll(folder)).hasMessageContainingAll("one.yaml", "two.yaml", "mobile");
    }

    @Test
    void anUnknownModeSurvives() {
        Path file = write(folder.resolve("teams.yaml"), MOBILE.replace("none", "sharded"));
        assertThat(Destination.readAll(file).get(0).filepathMode()).isEqualTo(FilepathMode.of("sharded"));
    }

    @Test
    void findsAPromiseAmongOtherKinds() {
        Path file = write(folder.resolve("all.yaml"), MOBILE + "---\n" + PROMISE);
        assertThat(PromiseSelectors.read(file, "s3").matchLabels())
                .containsExactly(Map.of("env", "prod"), Map.of("env", "dev", "zone", "a"));
        assertThatThrownBy(() -> PromiseSelectors.read(file, "rds")).hasMessageContainingAll("rds", "there: s3");
    }

    @Test
    void refusesAnExpressionThatKratixWouldIgnore() {
        Path file = write(folder.resolve("promise.yaml"), PROMISE.replace("- {}", "- matchExpressions: []"));
        assertThatThrownBy(() -> PromiseSelectors.read(file, "s3"))
                .hasMessageContaining("spec.destinationSelectors[1].matchExpressions");
    }
}
