package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A controller with a Role in each of two namespaces, and no right over the whole cluster. */
class TerraformNamespacesTest extends TenantTest {
    private static final String OURS = "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io]}";
    private static final String MARKED =
            "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io, tf.dependency.of.app]}";

    private Kube other;

    @BeforeEach
    void grantTheOtherNamespace() {
        other = new Kube();
        for (Value object : Yaml.standard().readManifests(TerraformCluster.DEPLOY.resolve("rbac.yaml"))) {
            other.apply((object.has("subjects") ? object.with("subjects[0].namespace", cluster.namespace()) : object)
                    .toJson());
        }
    }

    @Test
    void aMarkStaysForANamesakeInAWatchedNamespace() {
        other.apply(flux("app", "dependsOn: [{name: network, namespace: " + cluster.namespace() + "}]"));
        deleteAMarkedDependencyAndItsDependant();
        start(false);

        cluster.awaitGone(FLUX, "app");
        eventually(() -> assertThat(cluster.awaitReason(FLUX, "network", "DeletionBlockedByDependants"))
                .contains("tf.dependency.of.app"));
    }

    @Test
    void aMarkStaysWhereDependantsAreAllowedThatCannotBeSeen() {
        deleteAMarkedDependencyAndItsDependant();
        start(true);

        cluster.awaitGone(FLUX, "app");
        eventually(() -> assertThat(cluster.awaitReason(FLUX, "network", "DeletionBlockedByDependants"))
                .contains("tf.dependency.of.app"));
    }

    @Test
    void aSecretIsReadFromAnotherNamespaceOnlyIfItSaysSoAndIsKeptForTheDestroy() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        other.apply("{apiVersion: v1, kind: Secret, metadata: {name: cli}, stringData: {a.tfrc: '# nothing'}}");
        other.kubectl("", "annotate", "secret/cli", "waybill.dev/shared-with=" + cluster.namespace() + "-not");
        tenant.apply(tenant.gitRepository("infra") + flux("app", """
                approvePlan: auto, destroyResourcesOnDeletion: true, retryInterval: 200ms,
                cliConfigSecretRef: {name: cli, namespace: %s}""".formatted(other.namespace())));
        start(true);

        assertThat(cluster.awaitReason(FLUX, "app", "TerraformFailed")).contains("waybill.dev/shared-with");
        assertThat(tenant.plans()).isZero();
        String uid = cluster.find(FLUX, "app").orElseThrow().get("metadata.uid").asString();
        assertThat(tenant.secret("waybill-teardown-" + uid).get("objects")).doesNotContain("a.tfrc");

        other.kubectl("", "annotate", "--overwrite", "secret/cli", "waybill.dev/shared-with=a, " + cluster.namespace());
        cluster.awaitReady(FLUX, "app");
        other.kubectl("", "delete", "secret/cli");
        tenant.delete(FLUX, "app");

        cluster.awaitGone(FLUX, "app");
        assertThat(tenant.journal()).containsExactly("create app small", "destroy app");
    }

    private void deleteAMarkedDependencyAndItsDependant() {
        tenant.apply(flux("network", "") + flux("app", "dependsOn: [{name: network}]"));
        tenant.patch(FLUX, "app", OURS);
        tenant.patch(FLUX, "network", MARKED);
        tenant.delete(FLUX, "app");
        tenant.delete(FLUX, "network");
    }

    private void start(boolean crossNamespace) {
        cluster.start(cluster.operator(tenant.controllers("work")
                        .terraformOperator(false)
                        .allowCrossNamespaceReferences(crossNamespace)
                        .build())
                .namespace(other.namespace()));
    }
}
