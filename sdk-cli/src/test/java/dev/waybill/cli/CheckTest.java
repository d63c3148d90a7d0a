package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void everyObjectGetsAVerdictThoughOthersAreRefused() throws IOException {
        write("plain", "destroyResourcesOnDeletion: true");
        write("warned", "alwaysCleanupRunnerPod: false");
        write("typo", "aprovePlan: auto");
        Files.writeString(folder.resolve("shapeless.yaml"), "{kind: Terraform, metadata: 7}\n---\n{kind: Secret}");

        Invocation check = Invocation.of("check", "--manifests", folder);

        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.output())
                .containsSubsequence("team/plain (infra.contrib.fluxcd.io/v1alpha2): accepted\n", "destroys its")
                .containsSubsequence("team/typo", "refused", "aprovePlan")
                .containsSubsequence("team/warned", "accepted with warnings", "warning: spec.alwaysCleanupRunnerPod")
                .contains("2 accepted, 1 of them with warnings, and 2 refused");
    }

    @Test
    void theVerdictFollowsTheOperatorsSettings() throws IOException {
        write("account", "serviceAccountName: deployer, dependsOn: [{name: network, namespace: shared}]");

        Invocation inProcess = Invocation.of("check", "--manifests", folder);
        Invocation inJobs = Invocation.of("check", "--manifests", folder, "--jobs");
        Invocation allowed = Invocation.of("check", "--manifests", folder, "--jobs", "--allow-cross-namespace-refs");

        assertThat(inProcess.output()).contains("refused: spec.serviceAccountName", "check that with --jobs");
        assertThat(inJobs.exit()).isEqualTo(1);
        assertThat(inJobs.output()).contains("leads to another namespace").doesNotContain("serviceAccountName");
        assertThat(allowed.exit()).as(allowed.output()).isZero();
    }

    @Test
    void whatWouldStopTheFirstRunIsSaidBeforehand() throws IOException {
        write("local", "backendConfig: {customConfiguration: 'backend \"local\" {}'}, serviceAccountName: deployer");
        Files.writeString(folder.resolve("registry.yaml"), """
                apiVersion: tf.galleybytes.com/v1beta1
                kind: Terraform
                metadata: {name: registry}
                spec:
                  terraformVersion: 1.4.6
                  terraformModule: {source: acme/vpc/aws}
                  taskOptions: [{for: [postapply], script: {inline: ./seed}}]
                """);

        assertThat(Invocation.of("check", "--manifests", folder, "--jobs").output())
                .containsSubsequence("team/local", "local.yaml", "refused: Its backend is local", "jobs.otherAccounts")
                .containsSubsequence("default/registry", "refused: spec.terraformModule", "named terraform-1.4.6")
                .contains("postapply script runs at the takeover", "and 2 refused");
    }

    @Test
    void aFileThatCannotBeReadFailsTheCheckAndHidesNoOther() throws IOException {
        Files.writeString(folder.resolve("chart.yaml"), "name: {{ .Values.name }}: a: b");
        write("plain", "path: app");

        Invocation check = Invocation.of("check", "--manifests", folder);

        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.output()).containsSubsequence("Not read: ", "chart.yaml", "team/plain", "1 accepted");
    }

    @Test
    void nothingCheckedIsNoSuccess() {
        assertThat(Invocation.of("check").exit()).isEqualTo(2);
        assertThat(Invocation.of("check", "--manifests", folder).exit()).isEqualTo(1);
        assertThat(Invocation.of("check", "--cluster").output()).contains("no default cluster");
    }

    private void write(String name, String fields) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), """
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: %s, namespace: team}
                spec: {interval: 1h, sourceRef: {kind: GitRepository, name: infra}, %s}
                """.formatted(name, fields));
    }
}
