package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.internal.Digests;
import dev.waybill.testing.Gitea;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A deletion neither hangs for what went before the object, nor lets its resources go unnoticed. */
class TerraformTeardownTest extends TenantTest {
    private static final String DESTROYS = "approvePlan: auto, destroyResourcesOnDeletion: true, ";

    @Test
    void aDestroyEndsWithoutTheModuleThatLeftTheRepositoryFirst() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size"), "app/README.md", "Stays."));
        tenant.start();
        tenant.apply(tenant.gitRepository("infra")
                + flux("app", DESTROYS)
                + tenant.operator("app", "applyOnCreate: true, applyOnDelete: true"));
        cluster.awaitReady(FLUX, "app");
        cluster.awaitReady(OPERATOR, "app");

        String file = "/repos" + gitea.path() + "/contents/app/main.tf";
        Gitea.call(
                "DELETE", file, Map.of("sha", Gitea.call("GET", file, Map.of()).get("sha")));
        assertThat(cluster.awaitReason(FLUX, "app", "TerraformFailed")).contains("no Terraform module");
        tenant.delete(FLUX, "app");
        tenant.delete(OPERATOR, "app");

        cluster.awaitGone(FLUX, "app");
        cluster.awaitGone(OPERATOR, "app");
        assertThat(tenant.journal()).filteredOn("destroy app"::equals).hasSize(2);
    }

    @Test
    void anEmptyStateDoesNotPassForTheDestructionOfWhatUpstreamApplied() {
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size")));
        tenant.apply(tenant.gitRepository("infra") + flux("app", DESTROYS));
        tenant.patch(FLUX, "app", "metadata: {finalizers: [finalizers.tf.contrib.fluxcd.io]}");
        cluster.kube.patchStatus(
                "terraforms.infra.contrib.fluxcd.io/app", "{\"lastAppliedRevision\": \"main@sha1:a\"}");
        tenant.delete(FLUX, "app");
        tenant.start();

        assertThat(cluster.awaitReason(FLUX, "app", "StateNotFound")).contains("check the backend");

        tenant.patch(FLUX, "app", "spec: {destroyResourcesOnDeletion: false}");
        cluster.awaitGone(FLUX, "app");
    }

    @Test
    void anObjectMadeAnewFindsItsStateUnderASuffixOrAShortenedName() {
        String name = "orders." + "x".repeat(246);
        String state = "---\n{apiVersion: v1, kind: Secret, metadata: {name: tfstate-default-%s}}\n---\n";
        tenant.apply(state.formatted("kept")
                + state.formatted(Digests.fitted(name, 63))
                + flux("app", DESTROYS + "backendConfig: {secretSuffix: kept, inClusterConfig: true}")
                + flux(name, DESTROYS));
        tenant.start();

        for (String object : List.of("app", name)) {
            cluster.awaitReason(FLUX, object, "ArtifactFailed");
            tenant.delete(FLUX, object);
            eventually(() -> assertThat(cluster.awaitReason(FLUX, object, "ArtifactFailed"))
                    .contains("To end the deletion"));
        }
    }
}
