package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One tf-controller object at a time. */
class TfControllerTest extends TenantTest {
    @Test
    void appliesOnlyThePlanThatIsNamedEvenOnAnotherController() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "\"first\"")));
        WaybillOperator first = tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", ""));
        String message = cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");
        String stale = pendingPlan().asString();

        assertThat(message).contains("set spec.approvePlan to " + stale, "create terraform_data.thing");

        tenant.patch(FLUX, "app", "spec: {suspend: true}");
        cluster.awaitReason(FLUX, "app", "Suspended");
        String commit = tenant.commit(Map.of("app/main.tf", tenant.module("app", "\"second\"")));
        tenant.patch(FLUX, "app", "spec: {suspend: false, approvePlan: " + stale + "}");
        assertThat(cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges"))
                .contains("the approval is for '" + stale);
        String current = pendingPlan().asString();

        assertThat(current).isNotEqualTo(stale);
        assertThat(tenant.journal()).isEmpty();

        first.close();
        tenant.start(tenant.controllers("another-disk"));
        tenant.patch(FLUX, "app", "spec: {approvePlan: " + current + "}");
        Value ready = cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app second");
        assertThat(ready.get("status.plan").asStringMap()).isEqualTo(Map.of("lastApplied", current));
        assertThat(ready.get("status.lastAppliedRevision").asString()).isEqualTo(commit);
    }

    @Test
    void runsForAChangedSecretOrCommitAndRestoresItsOutputsWithoutARun() {
        String outputs = """
                variable "password" {}
                output "password" { value = var.password }
                output "ports" { value = [80, 443] }
                """;
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size") + outputs));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", """
                approvePlan: auto, varsFrom: [{kind: Secret, name: inputs}],
                writeOutputsToSecret: {name: out, labels: {team: a}, annotations: {example.com/note: b}}"""));

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformFailed")).contains("/inputs'", "does not exist");

        tenant.apply("{apiVersion: v1, kind: Secret, metadata: {name: inputs}, stringData: {password: hunter2-one}}");
        Value ready = cluster.awaitReady(FLUX, "app");

        assertThat(tenant.secret("out"))
                .containsEntry("password", "hunter2-one")
                .containsEntry("ports", "[80,443]")
                .containsKey("ports__type");
        assertThat(cluster.find(ResourceType.SECRET, "out")
                        .orElseThrow()
                        .get("metadata")
                        .toJson())
                .contains("\"team\":\"a\"", "\"example.com/note\":\"b\"");
        assertThat(ready.toJson() + cluster.events("app"))
                .contains("availableOutputs")
                .doesNotContain("hunter2");

        long plans = tenant.plans();
        tenant.delete(ResourceType.SECRET, "out");
        eventually(() -> assertThat(tenant.secret("out")).containsKey("password"));

        assertThat(tenant.plans()).isEqualTo(plans);

        tenant.patch(ResourceType.SECRET, "inputs", "stringData: {password: hunter2-two}");
        eventually(() -> assertThat(tenant.secret("out")).containsEntry("password", "hunter2-two"));
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "\"committed\"") + outputs));
        eventually(() -> assertThat(tenant.journal()).endsWith("create app committed"));
    }

    @Test
    void prefersAnArtifactToTheUrlAndHearsOfANewOneAtOnce() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "\"url\"")));
        try (ArtifactServer flux = new ArtifactServer()) {
            tenant.apply(tenant.gitRepository("infra"));
            publish(flux, "one");
            tenant.start(tenant.controllers("work").pollSources(Duration.ofHours(1)));
            tenant.apply(flux("app", "approvePlan: auto"));

            assertThat(cluster.awaitReady(FLUX, "app")
                            .get("status.lastAppliedRevision")
                            .asString())
                    .isEqualTo("main@sha1:one");

            publish(flux, "two");

            eventually(() ->
                    assertThat(tenant.journal()).containsExactly("create app one", "destroy app", "create app two"));

            cluster.kube.patchStatus("gitrepositories/infra", "{\"artifact\": null}");

            assertThat(cluster.awaitReason(FLUX, "app", "ArtifactFailed")).contains("has no artifact");
            assertThat(tenant.journal()).endsWith("create app two");
        }
    }

    @Test
    void findsDriftAtItsInterval() throws IOException {
        Path outside = Files.writeString(directory.resolve("outside"), "before");
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "file(\"" + outside + "\")")));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", "approvePlan: auto"));
        cluster.awaitReady(FLUX, "app");
        tenant.patch(FLUX, "app", "spec: {approvePlan: disable, interval: 200ms}");
        cluster.awaitReason(FLUX, "app", "NoDrift");

        Files.move(Files.writeString(directory.resolve("next"), "after"), outside, StandardCopyOption.ATOMIC_MOVE);

        assertThat(cluster.awaitReason(FLUX, "app", "DriftDetected"))
                .contains("terraform_data.thing (triggers_replace)");
        assertThat(cluster.find(FLUX, "app").orElseThrow().has("status.lastDriftDetectedAt"))
                .isTrue();
        assertThat(tenant.journal()).containsExactly("create app before");

        tenant.patch(FLUX, "app", "spec: {disableDriftDetection: true}");
        cluster.awaitReason(FLUX, "app", "PlanningDisabled");
    }

    @Test
    void refusesStateInThePodAndStallsUntilItIsAskedAgain() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", """
                approvePlan: auto, retryInterval: 100ms, remediation: {retries: 1},
                backendConfig: {customConfiguration: 'backend "local" { path = "%s" }'}
                """.formatted(directory.resolve("state"))));
        Value stalled = cluster.await(FLUX, "app", object -> object.toJson().contains("RetryLimitReached"));

        assertThat(TestCluster.ready(stalled, "message").orElseThrow()).contains("Give it a remote backend");
        assertThat(stalled.get("status.reconciliationFailures").asInt()).isEqualTo(2);
        assertThat(tenant.plans()).isZero();

        tenant.patch(FLUX, "app", "metadata: {annotations: {reconcile.fluxcd.io/requestedAt: now}}");

        cluster.await(FLUX, "app", object -> object.has("status.lastHandledReconcileAt"));
    }

    @Test
    void leavesASecretThatIsNotItsOwnAlone() {
        tenant.commit(Map.of("app/main.tf", "output \"password\" { value = \"overwritten\" }"));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("app", "approvePlan: auto, writeOutputsToSecret: {name: infra-git}"));
        Map<String, String> before = tenant.secret("infra-git");

        assertThat(cluster.awaitReason(FLUX, "app", "OutputsWritingFailed")).contains("does not belong to");

        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");

        assertThat(tenant.secret("infra-git")).containsKey("username").isEqualTo(before);
    }

    @Test
    void anInvalidObjectSaysWhyAndCanBeDeleted() {
        Map<String, String> problems = Map.of(
                "sourceRef: {kind: GitRepository, name: infra, namespace: kube-system}", "own namespace",
                "dependsOn: [{name: other, namespace: kube-system}]", "own namespace",
                "dependsOn: [{name: ../other}]", "is not the name",
                "healthChecks: [{name: web, type: tcp}]", "healthChecks",
                "interval: often, writeOutputsToSecret: {name: Not/AName}", "interval");
        tenant.start();
        tenant.apply(tenant.gitRepository("infra"));

        problems.forEach((fields, problem) -> {
            tenant.apply(flux("app", "destroyResourcesOnDeletion: true, " + fields));

            assertThat(cluster.awaitReason(FLUX, "app", "Invalid")).contains(problem);

            tenant.delete(FLUX, "app");
            cluster.awaitGone(FLUX, "app");
        });
        assertThat(tenant.plans()).isZero();
    }

    @Test
    void aStoppingLeaderLetsTerraformSaveItsStateAndTheNextOneFinishes() throws IOException {
        Path started = directory.resolve("started");
        Path release = directory.resolve("release");
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size") + """
                resource "terraform_data" "slow" {
                  depends_on = [terraform_data.thing]
                  provisioner "local-exec" { command = "touch '%s'; until [ -e '%s' ]; do sleep 0.1; done" }
                }
                """.formatted(started, release)));
        WaybillOperator leader = candidate("one");
        eventually(() -> assertThat(leader.isLeading()).isTrue());
        candidate("two");
        tenant.apply(tenant.gitRepository("infra") + flux("app", "approvePlan: auto"));
        eventually(() -> assertThat(started).exists());

        leader.close();
        Files.createFile(release);
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small");
        assertThat(cluster.events("app")).noneMatch(event -> event.startsWith("LockHeld"));
    }

    private WaybillOperator candidate(String disk) {
        return cluster.start(cluster.operator(tenant.controllers(disk).build())
                .leaderElection(cluster.namespace(), "waybill-terraform"));
    }

    private void publish(ArtifactServer flux, String version) {
        byte[] archive = ArtifactServer.files(Map.of("app/main.tf", tenant.module("app", '"' + version + '"')));
        Value status = Value.emptyMap().with("artifact", flux.publish("main@sha1:" + version, archive));
        cluster.kube.patchStatus("gitrepositories/infra", status.toJson());
    }

    private Value pendingPlan() {
        return cluster.find(FLUX, "app").orElseThrow().get("status.plan.pending");
    }
}
