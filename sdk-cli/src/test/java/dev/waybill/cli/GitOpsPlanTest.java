package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitOpsPlanTest {
    private static final String NETWORK = """
            apiVersion: v1
            kind: Secret
            metadata: {name: inputs}
            stringData: {password: hunter2-one}
            ---
            apiVersion: infra.contrib.fluxcd.io/v1alpha2
            kind: Terraform
            metadata: {name: network}
            spec:
              interval: 1h
              approvePlan: auto
              force: true
              destroyResourcesOnDeletion: true
              path: network
              sourceRef: {kind: GitRepository, name: infra}
              varsFrom: [{kind: Secret, name: inputs}]
              writeOutputsToSecret: {name: network}
            """;
    private static final String APP = """
            ---
            apiVersion: infra.contrib.fluxcd.io/v1alpha2
            kind: Terraform
            metadata: {name: app}
            spec:
              interval: 1h
              approvePlan: auto
              path: app
              sourceRef: {kind: GitRepository, name: infra}
              varsFrom: [{kind: Secret, name: network}]
              alwaysCleanupRunnerPod: false
            """;

    @TempDir
    Path root;

    @Test
    void itPrintsValuesAndAppliesNothingWhateverTheManifestSays() throws IOException {
        Needs.program("terraform");
        Path state = root.resolve("state/default/network.tfstate");
        Files.writeString(
                Files.createDirectories(root.resolve("source/network")).resolve("main.tf"), """
                variable "password" {}
                resource "terraform_data" "vpc" { input = { cidr = "10.1.0.0/16", password = var.password } }
                resource "terraform_data" "vm" {
                  input = [for before in ["", "a", "ab"] : base64encode("${before}${var.password}")]
                }
                output "id" { value = terraform_data.vpc.id }
                """);

        Invocation first = gitops(NETWORK + APP, "--plan");

        assertThat(first.exit()).as(first.output()).isEqualTo(3);
        assertThat(first.output())
                .contains("input.cidr = \"10.1.0.0/16\"", "input.password = \"[secret]\"")
                .contains("default/app: skipped", "until its plan is applied")
                .contains("default/app: warning", "alwaysCleanupRunnerPod")
                .contains("input[0] = \"[secret]\"", "input[1] = \"YWh1[secret]\"", "input[2] = \"YWJo[secret]ZQ==\"")
                .doesNotContain("hunter2");
        assertThat(state).doesNotExist();

        assertThat(gitops(NETWORK, "--once").exit()).isZero();
        String applied = Files.readString(state);

        assertThat(gitops(NETWORK, "--plan").exit()).isZero();
        Invocation destroy = gitops(NETWORK, "--plan", "--destroy");
        assertThat(destroy.exit()).isEqualTo(3);
        assertThat(destroy.output()).contains("- terraform_data.vpc");

        Path elsewhere = root.resolve("elsewhere.tfstate");
        String moved = NETWORK.replace(
                        "metadata: {name: network}",
                        "metadata: {name: network, annotations: {waybill.dev/backend-change: copy-state}}")
                + "  backendConfig: {customConfiguration: 'backend \"local\" { path = \"%s\" }'}\n"
                        .formatted(elsewhere);
        Invocation copy = gitops(moved, "--plan");

        assertThat(copy.exit()).as(copy.output()).isEqualTo(1);
        assertThat(copy.output()).contains("--plan copies no state");
        assertThat(elsewhere).doesNotExist();
        assertThat(state).hasContent(applied);
    }

    @Test
    void itCannotAlsoApprove() throws IOException {
        assertThat(gitops(NETWORK, "--plan", "--approve", "plan-1").exit()).isEqualTo(2);
    }

    private Invocation gitops(String manifests, String... more) throws IOException {
        Path file = Files.writeString(root.resolve("manifests.yaml"), manifests);
        Stream<Object> usual = Stream.of(
                "gitops", "--manifests", file, "--source", root.resolve("source"), "--state", root.resolve("state"));
        return Invocation.of(Stream.concat(usual, Stream.of(more)).toArray());
    }
}
