package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.POOL;
import static dev.waybill.kubernetes.HcpScene.PROJECT;
import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.HcpScene.Crds;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Existing manifests of app.terraform.io, applied unchanged. */
class HcpManifestsConformanceTest {
    private static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Needs.shared("data/manifests/founding"))) {
            return files.filter(file -> Yaml.standard().readManifests(file).stream()
                            .allMatch(object ->
                                    object.get("apiVersion").asString().equals(WORKSPACE.apiVersion())))
                    .sorted()
                    .toList();
        }
    }

    /** The modules that are built later use the same cluster. */
    @AfterAll
    @InstalledCrds.WaitsItsTurn
    static void putOurCrdsBack() {
        new HcpScene(Crds.OURS).close();
    }

    static Stream<Arguments> founding() throws IOException {
        List<Path> files = files();
        return Stream.of(Crds.UPSTREAM, Crds.OURS)
                .flatMap(crds -> files.stream().map(file -> Arguments.of(crds, file)));
    }

    @ParameterizedTest
    @MethodSource("founding")
    @InstalledCrds.WaitsItsTurn
    void becomesReadyIsUpdatedAndLeavesItsRemoteObjectWhenDeleted(Crds crds, Path file) {
        Value manifest = Yaml.standard().readManifests(file).get(0);
        ResourceType type = HcpScene.type(manifest.get("kind").asString());
        String name = manifest.get("metadata.name").asString();
        try (HcpScene scene =
                new HcpScene(crds, manifest.get("spec.organization").asString())) {
            createStandIns(scene, manifest.get("spec"));
            scene.start(type.kind());

            scene.cluster.kube.kubectl("", "apply", "-f", file.toString());
            Value ready = scene.cluster.awaitReady(type, name);
            assertThat(ready.has("status.conditions")).isEqualTo(crds == Crds.OURS);

            boolean ownsRemoteObject = type.equals(WORKSPACE) || type.equals(PROJECT) || type.equals(POOL);
            String collection = type.equals(WORKSPACE) || type.equals(PROJECT) ? type.plural() : "agent-pools";
            if (!ownsRemoteObject) {
                scene.remote(collection, Map.of("name", "updated"));
            }
            String field = ownsRemoteObject ? "name" : "agentPool.name";
            scene.cluster.kube.apply(manifest.with("spec." + field, "updated").toJson());
            Value updated = scene.cluster.awaitReady(type, name);
            if (ownsRemoteObject) {
                assertThat(scene.names(collection))
                        .contains("updated")
                        .doesNotContain(manifest.get("spec.name").asString());
            } else {
                assertThat(updated.get("status." + field).asString()).isEqualTo("updated");
            }
            manifest.find("spec.runTriggers").ifPresent(sources -> {
                String triggers = "/workspaces/%s/run-triggers?filter[run-trigger][type]=inbound"
                        .formatted(updated.get("status.workspaceID").asString());
                assertThat(scene.listed(triggers, "id")).hasSameSizeAs(sources.asList());
            });

            scene.cluster.kube.kubectl("", "delete", "--timeout=90s", "-f", file.toString());
            assertThat(scene.cluster.find(type, name)).isEmpty();
            assertThat(scene.names(collection)).contains("updated");
        }
    }

    @Test
    void ourCrdsKeepEveryFieldThatUpstreamsHave() {
        List<Value> ours = Yaml.standard().readManifests(Crds.OURS.directory());
        for (Value theirs : Yaml.standard().readManifests(Crds.UPSTREAM.directory())) {
            String spec = "spec.versions[0].schema.openAPIV3Schema.properties.spec";
            assertThat(ours)
                    .filteredOn(crd -> crd.get("spec.names").equals(theirs.get("spec.names")))
                    .singleElement()
                    .satisfies(crd -> assertKeeps(crd.get(spec), theirs.get(spec)));
        }
    }

    private static void assertKeeps(Value ours, Value theirs) {
        assertThat(ours.get("type")).as(ours.location()).isEqualTo(theirs.get("type"));
        if (!ours.has("x-kubernetes-preserve-unknown-fields")) {
            theirs.find("items").ifPresent(items -> assertKeeps(ours.get("items"), items));
            theirs.find("properties")
                    .map(Value::asMap)
                    .orElse(Map.of())
                    .forEach((field, schema) -> assertKeeps(ours.get(Value.pathOf("properties", field)), schema));
        }
    }

    private static void createStandIns(HcpScene scene, Value spec) {
        Value token = spec.get("token.secretKeyRef");
        scene.secret(
                token.get("name").asString(),
                token.get("key").asString(),
                scene.fake.token().reveal());
        spec.find("agentPool").ifPresent(pool -> createStandIn(scene, "agent-pools", pool));
        spec.find("runTriggers")
                .map(Value::asList)
                .orElse(List.of())
                .forEach(source -> createStandIn(scene, "workspaces", source));
    }

    private static void createStandIn(HcpScene scene, String collection, Value reference) {
        Value resource = Value.emptyMap()
                .with("type", collection)
                .with("attributes.name", reference.find("name").orElseGet(() -> reference.get("id")));
        scene.fake
                .person()
                .request(
                        "POST",
                        "/organizations/" + scene.fake.organization() + "/" + collection,
                        Value.emptyMap()
                                .with(
                                        "data",
                                        reference
                                                .find("id")
                                                .map(id -> resource.with("id", id))
                                                .orElse(resource)));
    }
}
