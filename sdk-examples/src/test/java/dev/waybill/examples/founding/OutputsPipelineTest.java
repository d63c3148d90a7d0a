package dev.waybill.examples.founding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.testing.Kube;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.RunException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Plays Kratix's part on the real API server, and gives the pipeline only the rights that the Promise asks for. */
class OutputsPipelineTest {
    private static final String KRATIX = "platform.kratix.io";

    @TempDir
    static Path root;

    private static Kube kube;
    private static Map<String, String> podVariables;

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private Value request;

    @BeforeAll
    static void installThePromise() throws IOException {
        kube = new Kube();
        kube.defineKind(KRATIX, "Work", "works", true);
        kube.defineKind(KRATIX, "WorkPlacement", "workplacements", true);
        kube.defineKind(KRATIX, "Destination", "destinations", false);
        Value promise = Yaml.standard().read(Path.of("promise/promise.yaml"));
        kube.kubectl(promise.get("spec.api").toJson(), "apply", "--dry-run=server", "-f", "-");
        List<Value> rules = new ArrayList<>();
        promise.get("spec.workflows.resource.configure[1].spec.rbac.permissions")
                .asList()
                .forEach(rule -> rules.add(rule.without("resourceNamespace")));
        // Kratix grants this to every pipeline.
        rules.add(Value.of(Map.of("apiGroups", List.of(KRATIX), "resources", List.of("works"), "verbs", List.of("*"))));
        kube.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: outputs}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules: %2$s
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, name: outputs, namespace: %1$s}]
                ---
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata:
                  name: %1$s
                  annotations: {kratix.io/tf-credentials: '{"namespace": "%1$s", "name": "mobile-workspace"}'}
                """.formatted(kube.namespace(), Value.of(rules)));
        podVariables = kube.mountServiceAccount("outputs", root.resolve("account"));
    }

    @BeforeEach
    void connectAWorkspace() {
        remote.commit("Start", "mobile-workspace/providers.tf.json", "{}");
        String oauthToken = fake.connectRepository("acme/state", URI.create(remote.url()));
        fake.createWorkspace(
                "mobile",
                Map.of(
                        "auto-apply",
                        true,
                        "queue-all-runs",
                        true,
                        "working-directory",
                        "mobile-workspace",
                        "vcs-repo",
                        Map.of("identifier", "acme/state", "oauth-token-id", oauthToken)));
        fake.pollRepositories();
        kube.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: mobile-workspace}
                stringData: {organization: %s, workspace: mobile, token: %s, address: "%s"}
                """.formatted(fake.organization(), fake.token().reveal(), fake.address()));
    }

    @Test
    void retriesUntilItsOwnRunHasEndedAndThenWritesOnlyItsOwnOutputs() throws IOException {
        String prefix = "team-a__assets__";
        fake.script(
                "mobile",
                RunScript.succeeds()
                        .pausesAt("applying")
                        .output(prefix + "arn", "arn:ours")
                        .sensitiveOutput(prefix + "key", "hunter2")
                        .output("team-a__other__arn", "arn:theirs"));
        request("assets");
        assertThat(runPipeline()).get().asString().contains("schedule");

        place("assets");
        assertThat(runPipeline()).get().asString().contains("write to the destination");

        String commit = commit("assets");
        assertThat(runPipeline()).get().asString().contains(commit);
        assertThat(runPipeline()).get().asString().contains(commit);
        assertThat(request.has("status.outputs")).isFalse();

        fake.resume(currentRun());
        assertThat(runPipeline()).isEmpty();
        assertThat(request.get("status.outputs")).isEqualTo(Value.of(Map.of("arn", "arn:ours")));
        assertThat(request.toJson()).doesNotContain("hunter2", fake.token().reveal());

        kube.kubectl("", "patch", "works." + KRATIX + "/assets", "--type=merge", "-p", "{\"spec\":{\"changed\":true}}");
        assertThat(runPipeline())
                .as("the old commit does not answer for a changed request")
                .isPresent();
    }

    @Test
    void aFailedRunFailsThePipelineInTerraformsWords() throws IOException {
        fake.script("mobile", RunScript.planError("No valid credential sources found"));
        request("broken");
        place("broken");
        commit("broken");
        assertThat(runPipeline()).isPresent();

        assertThatThrownBy(this::runPipeline)
                .isInstanceOf(RunException.class)
                .hasMessageContaining("No valid credential sources");
    }

    private void request(String name) {
        request = Value.of(Map.of("metadata", Map.of("namespace", "team-a", "name", name)));
    }

    private static void place(String name) {
        kube.apply("""
                apiVersion: platform.kratix.io/v1alpha1
                kind: Work
                metadata:
                  name: %1$s
                  labels: {kratix.io/promise-name: s3, kratix.io/resource-name: %1$s, kratix.io/pipeline-name: configure}
                ---
                apiVersion: platform.kratix.io/v1alpha1
                kind: WorkPlacement
                metadata: {name: %1$s.mobile-5058f, labels: {kratix.io/work: %1$s}}
                spec: {targetDestinationName: %2$s, generation: 1}
                """.formatted(name, kube.namespace()));
    }

    private String commit(String name) {
        String sha = remote.commit("Update from: " + name, "mobile-workspace/" + name + ".tf.json", "{}");
        kube.patchStatus("workplacements." + KRATIX + "/" + name + ".mobile-5058f", "{\"versionID\":\"" + sha + "\"}");
        fake.pollRepositories();
        return sha;
    }

    private String currentRun() {
        return fake.read("/organizations/" + fake.organization() + "/workspaces/mobile")
                .get("data.relationships.current-run.data.id")
                .asString();
    }

    /** Runs one pod, applies its status to the request as Kratix does, and returns the message of any retry. */
    private Optional<String> runPipeline() throws IOException {
        Path pod = Files.createTempDirectory(root, "pod");
        Files.writeString(pod.resolve("object.yaml"), Yaml.standard().write(request));
        Map<String, String> variables = new HashMap<>(podVariables);
        variables.put("KRATIX_PROMISE_NAME", "s3");
        variables.put("KRATIX_OBJECT_NAME", request.get("metadata.name").asString());
        variables.put("KRATIX_OBJECT_NAMESPACE", kube.namespace());
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(pod)
                .metadataDir(pod)
                .serviceAccountDir(root.resolve("account"))
                .environment(variables)
                .build();

        new OutputsPipeline().run(sdk);

        sdk.readStatus()
                .get("")
                .asMap()
                .forEach((key, value) -> request = request.with(Value.pathOf("status", key), value));
        return Optional.of(pod.resolve("workflow-control.yaml"))
                .filter(Files::exists)
                .map(file -> {
                    Value control = Yaml.standard().read(file);
                    assertThat(control.get("retryAfter").asString()).isEqualTo("15s");
                    return control.get("message").asString();
                });
    }
}
