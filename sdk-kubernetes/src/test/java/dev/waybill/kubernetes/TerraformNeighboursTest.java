package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.testing.Kube;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What other objects, and other controllers, do to a Terraform object. */
class TerraformNeighboursTest extends TenantTest {
    private static final String DESTROYS = "approvePlan: auto, destroyResourcesOnDeletion: true, ";

    @Test
    void aDestroyEndsWithoutTheConfigMapSecretAndSourceThatWereDeletedWithIt() {
        String name = "orders-" + "x".repeat(63);
        tenant.commit(Map.of(
                "app/main.tf", tenant.module("app", "\"${var.a}-${var.b}\"") + "variable \"a\" {}\nvariable \"b\" {}"));
        WaybillOperator first = tenant.start();
        tenant.apply(
                """
   ---
   {apiVersion: v1, kind: ConfigMap, metadata: {name: vars}, binaryData: {a: b25l}}
   ---
   {apiVersion: v1, kind: Secret, metadata: {name: vars}, stringData: {b: two}}
   ---
   """ + tenant.gitRepository("infra")
                        + flux(
                                name,
                                DESTROYS
                                        + "path: app, runnerPodTemplate: {metadata: {}, spec: {}}, varsFrom: [{kind: ConfigMap, name: vars}, {kind: Secret, name: vars}]"));
        String uid = cluster.awaitReady(FLUX, name).get("metadata.uid").asString();
        String copies = cluster.kube
                .get("secret/waybill-teardown-" + uid)
                .get("data.objects")
                .asString();
        assertThat(Json.parse(Base64.getDecoder().decode(copies)))
                .as("version 1, which every later release must open")
                .isEqualTo(Json.parse("""
                        {"version": 1, "objects": {"ConfigMap/vars": {"a": "one"}, "Secret/vars": {"b": "two"}}}"""));
        cluster.kube.kubectl("", "delete", "configmap/vars", "secret/vars", "gitrepositories/infra");
        first.close();
        tenant.delete(FLUX, name);
        tenant.start();
        cluster.awaitGone(FLUX, name);

        assertThat(tenant.journal()).containsExactly("create app one-two", "destroy app");
        assertThat(cluster.kube.kubectl("", "get", "secrets", "-o", "name")).doesNotContain("teardown");
    }

    @Test
    void aSourceThatFluxHasHandledIsNeverClonedInItsPlace() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.apply(tenant.gitRepository("infra") + flux("app", "approvePlan: auto"));
        cluster.kube.patchStatus("gitrepositories/infra", "{\"observedGeneration\": 1}");
        tenant.start();

        assertThat(cluster.awaitReason(FLUX, "app", "ArtifactFailed")).contains("has no artifact");
        assertThat(tenant.plans()).isZero();
    }

    @Test
    void theMarkOfAnUnknownDependantHoldsADeletion() {
        tenant.apply(flux("network", ""));
        tenant.patch(
                FLUX, "network", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io, tf.dependency.of.far]}");
        tenant.delete(FLUX, "network");
        tenant.start();

        assertThat(cluster.awaitReason(FLUX, "network", "DeletionBlockedByDependants"))
                .contains("tf.dependency.of.far");

        tenant.patch(FLUX, "network", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io]}");
        cluster.awaitGone(FLUX, "network");
    }

    @Test
    void aMarkThatANamesakeInAnotherNamespaceSharesStays() {
        new Kube().apply(flux("app", "dependsOn: [{name: network, namespace: " + cluster.namespace() + "}]"));
        tenant.apply(flux("network", "") + flux("app", "dependsOn: [{name: network}]"));
        tenant.patch(FLUX, "app", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io]}");
        tenant.patch(
                FLUX, "network", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io, tf.dependency.of.app]}");
        tenant.delete(FLUX, "app");
        tenant.delete(FLUX, "network");
        cluster.start(WaybillOperator.builder(cluster.admin)
                .add(tenant.controllers("work").build())
                .namespace(cluster.namespace()));
        cluster.awaitGone(FLUX, "app");

        eventually(() -> assertThat(cluster.awaitReason(FLUX, "network", "DeletionBlockedByDependants"))
                .contains("tf.dependency.of.app"));
    }

    @Test
    void anObjectRestoredWithoutItsStatusHasSomethingToDestroy() {
        tenant.apply(tenant.operator("app", "applyOnDelete: true") + flux("app", DESTROYS));
        tenant.patch(OPERATOR, "app", "metadata: {finalizers: [finalizer.tf.isaaguilar.com]}");
        tenant.patch(FLUX, "app", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io]}");
        tenant.delete(OPERATOR, "app");
        tenant.start();
        cluster.awaitReason(FLUX, "app", "ArtifactFailed");
        tenant.delete(FLUX, "app");

        assertThat(cluster.awaitReason(OPERATOR, "app", "TerraformFailed")).contains("To end the deletion");
        eventually(() ->
                assertThat(cluster.awaitReason(FLUX, "app", "ArtifactFailed")).contains("To end the deletion"));
    }

    @Test
    void anObjectMadeAnewOverItsStateHoldsAReplacementAndDestroysOnDeletion() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", "approvePlan: auto"));
        cluster.awaitReady(FLUX, "app");
        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");
        tenant.apply(flux("app", "approvePlan: auto, vars: [{name: size, value: large}]"));

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges"))
                .contains("delete or replace");

        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");
        tenant.apply(flux("app", DESTROYS + "dependsOn: [{name: absent}]"));
        cluster.awaitReason(FLUX, "app", "DependencyNotReady");
        tenant.delete(FLUX, "app");
        cluster.awaitGone(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small", "destroy app");
    }

    @Test
    void anObjectThatALaterTerraformOperatorRanHasSomethingToDestroy() {
        tenant.apply(tenant.operator("app", "applyOnDelete: true"));
        tenant.patch(OPERATOR, "app", "metadata: {finalizers: [finalizer.tf.isaaguilar.com]}");
        cluster.kube.patchStatus("terraforms.tf.isaaguilar.com/app", "{\"lastCompletedGeneration\": 1}");
        tenant.delete(OPERATOR, "app");
        tenant.start();

        assertThat(cluster.awaitReason(OPERATOR, "app", "TerraformFailed")).contains("To end the deletion");
    }

    @Test
    void anObjectThatOnlyPlansFollowsADependencyThatHasOnlyPlanned() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("network", "planOnly: true, path: app")
                + flux("app", "planOnly: true, dependsOn: [{name: network}]")
                + flux("bold", "approvePlan: auto, path: app, dependsOn: [{name: network}]"));

        cluster.awaitReason(FLUX, "app", "TerraformPlannedWithChanges");
        eventually(() -> assertThat(cluster.awaitReason(FLUX, "bold", "DependencyNotReady"))
                .contains("has only planned"));
    }

    @Test
    void theStatusAndTheOutputsStayTrueThroughDriftAndFailure() throws IOException {
        Path outside = Files.writeString(directory.resolve("outside"), "key");
        tenant.commit(Map.of("app/main.tf", """
                output "key" { value = file("%s") == "" ? null : "live" }
                output "größe" { value = 1 }
                """.formatted(outside)));
        tenant.apply(
                tenant.gitRepository("infra") + flux("app", "approvePlan: auto, writeOutputsToSecret: {name: out}"));
        cluster.kube.patchStatus("terraforms.infra.contrib.fluxcd.io/app", """
   {"lastPlanAt": "2024-01-01T00:00:00Z", "conditions": [{"type": "Reconciling", "status": "True", "reason": "Progressing", "lastTransitionTime": "2024-01-01T00:00:00Z"}]}""");
        tenant.start();

        assertThat(cluster.awaitReady(FLUX, "app").get("status").toJson())
                .doesNotContain("Reconciling", "lastDriftDetectedAt", "2024-01-01")
                .contains("lastPlanAt", "left out, since Kubernetes allows no such key: größe");
        assertThat(tenant.secret("out")).containsKey("key");

        Files.writeString(outside, "");
        tenant.patch(FLUX, "app", "metadata: {annotations: {reconcile.fluxcd.io/requestedAt: now}}");
        cluster.await(FLUX, "app", object -> object.has("status.lastDriftDetectedAt"));

        assertThat(tenant.secret("out")).isEmpty();

        String broken = tenant.commit(Map.of("app/main.tf", "not a module"));
        cluster.awaitReason(FLUX, "app", "TerraformFailed");

        assertThat(cluster.find(FLUX, "app")
                        .orElseThrow()
                        .get("status.lastAttemptedRevision")
                        .asString())
                .isEqualTo(broken);
    }
}
