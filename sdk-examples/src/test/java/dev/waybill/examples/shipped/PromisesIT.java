package dev.waybill.examples.shipped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays Kratix's part: installs a Promise's API on the real server, and runs its steps in its image. */
class PromisesIT {
    private final Kube kube = new Kube();

    @TempDir
    Path folder;

    private Value promise;
    private Image image;

    @Test
    void aGeneratedPromiseTakesARequestToAppliedTerraform() throws Exception {
        install(Image.shipped("network/target/promise.yaml"), "network/target/jib-image.tar");
        String request = """
                apiVersion: example.com/v1alpha1
                kind: Network
                metadata: {name: office}
                spec: {cidr_block: "${not.code} Zürich", subnets: {a: {size: 24, routes: [{to: b}]}}}
                """;
        assertThatThrownBy(() -> create(request.replace("size: 24", "size: big")))
                .hasMessageContaining("spec.subnets.a.size");

        Value created = create(request);
        Path root = folder.resolve("terraform");
        output(step("promise", 0, promise)).writeTo(root);
        output(step("resource", 0, created)).writeTo(root);

        terraform(root, "init");
        terraform(root, "apply", "-auto-approve");
        assertThat(Json.parse(terraform(root, "output", "-json")).asMap().values().stream()
                        .map(output -> output.get("value")))
                .contains(Json.parse("""
                        {"range": "${not.code} Zürich", "class": null, "dns": {"zone": "internal", "ttl": 300, "comment": null},
                         "subnets": {"a": {"size": 24, "public": false, "routes": [{"to": "b", "metric": 100}]}}}"""));
        assertWaitsForKratix(step("resource", 1, created));
    }

    @Test
    void theExamplePromiseRunsBothItsSteps() throws Exception {
        install(Path.of("promise/promise.yaml"), "buckets.tar");
        Value created = create(
                "{apiVersion: example.syntasso.io/v1alpha1, kind: S3, metadata: {name: assets}, spec: {team: mobile}}");

        assertThat(output(step("resource", 0, created)).paths()).containsExactly(kube.namespace() + ".assets.tf.json");
        assertWaitsForKratix(step("resource", 1, created));
    }

    private void install(Path manifest, String tar) throws Exception {
        promise = Yaml.standard().read(manifest);
        image = Image.unpack(tar, Files.createDirectories(folder.resolve("image")));
        kube.apply(promise.get("spec.api").toJson());
        kube.awaitEstablished("crd/" + promise.get("spec.api.metadata.name").asString());
        kube.defineKind("platform.kratix.io", "Work", "works", true);
        kube.kubectl("", "create", "serviceaccount", "pipeline");
        kube.kubectl("", "create", "role", "pipeline", "--verb=*", "--resource=works.platform.kratix.io");
        kube.kubectl(
                "",
                "create",
                "rolebinding",
                "pipeline",
                "--role=pipeline",
                "--serviceaccount=" + kube.namespace() + ":pipeline");
    }

    private Value create(String request) {
        return Json.parse(
                kube.kubectl(Yaml.standard().parse(request, "request").toJson(), "create", "-f", "-", "-o", "json"));
    }

    /** Returns the pod's {@code /kratix}. */
    private Path step(String type, int index, Value input) throws Exception {
        Value step = promise.get("spec.workflows." + type + ".configure[" + index + "]");
        Path pod = Files.createTempDirectory(folder, "pod");
        FileSet.builder()
                .add("input/object.yaml", Yaml.standard().write(input))
                .build()
                .writeTo(pod);
        Map<String, String> environment = new HashMap<>(kube.mountServiceAccount("pipeline", pod.resolve("account")));
        environment.putAll(Map.of(
                "KRATIX_WORKFLOW_TYPE", type,
                "KRATIX_WORKFLOW_ACTION", "configure",
                "KRATIX_PROMISE_NAME", promise.get("metadata.name").asString(),
                "KRATIX_PIPELINE_NAME", step.get("metadata.name").asString(),
                "KRATIX_OBJECT_NAME", input.get("metadata.name").asString(),
                "KRATIX_OBJECT_NAMESPACE", kube.namespace()));
        Image.run(image.container(
                step.get("spec.containers[0].args").asStringList(),
                environment,
                Map.of("/kratix", pod, "/var/run/secrets/kubernetes.io/serviceaccount", pod.resolve("account"))));
        return pod;
    }

    private static FileSet output(Path pod) {
        return FileSet.read(pod.resolve("output"));
    }

    private static void assertWaitsForKratix(Path pod) {
        assertThat(pod.resolve("metadata/workflow-control.yaml")).content().contains("retryAfter");
    }

    private static String terraform(Path root, String... arguments) throws Exception {
        ProcessBuilder command = new ProcessBuilder(Needs.program("terraform").toString()).directory(root.toFile());
        command.command().addAll(List.of(arguments));
        return Image.run(command);
    }
}
