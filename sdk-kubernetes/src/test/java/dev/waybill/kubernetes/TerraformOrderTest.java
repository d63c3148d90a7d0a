package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** Dependencies and deletion. */
class TerraformOrderTest extends TenantTest {
    private static final String DESTROYS = "approvePlan: auto, destroyResourcesOnDeletion: true, ";

    @Test
    void appliesDependenciesFirstAndDestroysThemLastAcrossARestart() {
        tenant.commit(Map.of(
                "network/main.tf",
                tenant.module("network", "var.size") + "output \"size\" { value = \"large\" }",
                "app/main.tf",
                tenant.module("app", "var.size")));
        WaybillOperator first = tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("app", DESTROYS + "dependsOn: [{name: network}], varsFrom: [{kind: Secret, name: out}]"));

        assertThat(cluster.awaitReason(FLUX, "app", "DependencyNotReady")).contains("network does not exist");

        tenant.apply(flux("network", DESTROYS + "writeOutputsToSecret: {name: out}"));
        cluster.awaitReady(FLUX, "app");
        first.close();
        // The output Secret alone keeps the order, and a mark that upstream's controller left does not block for ever.
        tenant.patch(FLUX, "app", "spec: {dependsOn: null, suspend: true}");
        tenant.patch(
                FLUX, "network", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io, tf.dependency.of.app]}");
        tenant.delete(FLUX, "network");
        tenant.delete(FLUX, "app");
        tenant.start();

        assertThat(cluster.awaitReason(FLUX, "network", "DeletionBlockedByDependants"))
                .contains("app");
        cluster.awaitReason(FLUX, "app", "Suspended");

        tenant.patch(FLUX, "app", "spec: {suspend: false}");
        cluster.awaitGone(FLUX, "network");

        assertThat(tenant.journal())
                .containsExactly("create network small", "create app large", "destroy app", "destroy network");
        assertThat(tenant.secret("out")).isEmpty();
    }

    @Test
    void waitsForADependencyOfTheSameSourceToReachItsRevision() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.apply(tenant.gitRepository("infra")
                + flux("network", "")
                + flux("app", "approvePlan: auto, dependsOn: [{name: network}]"));
        tenant.patch(FLUX, "app", "metadata: {labels: {shard: a}}");
        String status = """
                {"observedGeneration": 1, "lastAppliedRevision": "%s", "conditions": [{"type": "Ready",
                 "status": "True", "reason": "NoDrift", "message": "", "lastTransitionTime": "2024-01-01T00:00:00Z"}]}""";
        String inAnotherShard = "terraforms.infra.contrib.fluxcd.io/network";
        cluster.kube.patchStatus(inAnotherShard, status.formatted("older"));
        cluster.start(cluster.operator(tenant.controllers("work").build()).labelSelector("shard=a"));

        assertThat(cluster.awaitReason(FLUX, "app", "DependencyNotReady")).contains("has yet to reach revision");

        cluster.kube.patchStatus(inAnotherShard, status.formatted(gitea.head()));
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small");
    }

    @Test
    void standingRequestsToDestroyGoDependantsFirst() {
        tenant.commit(Map.of(
                "network/main.tf", tenant.module("network", "var.size"),
                "app/main.tf", tenant.module("app", "var.size")));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("network", "approvePlan: auto")
                + flux("app", "approvePlan: auto, dependsOn: [{name: network}]"));
        cluster.awaitReady(FLUX, "app");
        tenant.patch(FLUX, "app", "spec: {destroy: true, suspend: true}");
        tenant.patch(FLUX, "network", "spec: {destroy: true}");

        assertThat(cluster.awaitReason(FLUX, "network", "DependencyNotReady")).contains("destroyed first: app");

        tenant.patch(FLUX, "app", "spec: {suspend: false}");
        cluster.awaitReady(FLUX, "network");

        assertThat(tenant.journal()).endsWith("destroy app", "destroy network");
    }

    @Test
    void theFirstVersionOfTheStateStillTellsThatThereIsSomethingToDestroy() {
        String state = """
                {"version":1,"of":"%s/app","state":{"hasRun":true,"settledInputs":"00"}}""".formatted(cluster.namespace());
        tenant.apply(flux("app", DESTROYS));
        tenant.patch(FLUX, "app", """
                metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io], annotations: {waybill.dev/state: '%s'}}
                """.formatted(state));
        tenant.delete(FLUX, "app");
        tenant.start();

        assertThat(cluster.awaitReason(FLUX, "app", "ArtifactFailed")).contains("To end the deletion");
    }

    @Test
    void aCycleIsReportedAndCanBeDeleted() {
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("a", DESTROYS + "dependsOn: [{name: b}]")
                + flux("b", DESTROYS + "dependsOn: [{name: a}]"));

        cluster.awaitReason(FLUX, "a", "DependencyCycle");
        cluster.awaitReason(FLUX, "b", "DependencyCycle");
        tenant.delete(FLUX, "a");
        cluster.awaitGone(FLUX, "a");

        assertThat(cluster.awaitReason(FLUX, "b", "DependencyNotReady")).contains("a does not exist");
    }

    @Test
    void aDestroyThatCannotRunHoldsTheObjectUntilItIsToldToRetain() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        WaybillOperator first = tenant.start();
        tenant.apply(tenant.gitRepository("infra") + flux("app", DESTROYS));
        cluster.awaitReady(FLUX, "app");
        first.close();
        cluster.kube.kubectl("", "delete", "gitrepositories/infra");
        tenant.delete(FLUX, "app");
        tenant.start(tenant.controllers("another-disk"));

        assertThat(cluster.awaitReason(FLUX, "app", "ArtifactFailed"))
                .contains("does not exist", "set spec.destroyResourcesOnDeletion to false");

        tenant.patch(FLUX, "app", "spec: {interval: often}");

        assertThat(cluster.awaitReason(FLUX, "app", "Invalid")).contains("destroyResourcesOnDeletion to false");

        tenant.patch(FLUX, "app", "spec: {destroyResourcesOnDeletion: false}");
        cluster.awaitGone(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small");
        assertThat(tenant.secret("tfstate-default-app")).isNotEmpty();
    }
}
