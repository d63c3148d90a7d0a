package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.MODULE;
import static dev.waybill.kubernetes.HcpScene.PROJECT;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.kubernetes.HcpScene.Crds;
import dev.waybill.testkit.RunScript;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ModuleAndProjectControllerTest {
    private final HcpScene scene = new HcpScene(Crds.OURS);
    private final TestCluster cluster = scene.cluster;

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void aModuleWaitsForAPersonPublishesOutputsAndIsDestroyedThoughInvalid() {
        String workspace = scene.fake.createWorkspace("network");
        scene.fake.script(
                "network", RunScript.succeeds().output("vpc", "vpc-1"), RunScript.planError("No credentials"));
        scene.start("Module");
        scene.create(
                MODULE,
                "vpc",
                "{module: {source: acme/vpc/aws}, workspace: {name: network}, outputs: [{name: vpc}], destroyOnDeletion: true}");

        assertThat(cluster.awaitReason(MODULE, "vpc", "Blocked")).contains("waits for a person");
        String run =
                cluster.find(MODULE, "vpc").orElseThrow().get("status.run.id").asString();
        scene.fake.person().confirm(run);
        assertThat(scene.readyStatus(MODULE, "vpc", "output.runID")).isEqualTo(run);
        assertThat(scene.data(CONFIG_MAP, "vpc-module-outputs")).isEqualTo(Map.of("vpc", "vpc-1"));

        scene.patch(MODULE, "vpc", "spec: {restartedAt: again}");
        assertThat(cluster.awaitReason(MODULE, "vpc", "RunFailed")).contains("No credentials");

        scene.patch(MODULE, "vpc", "spec: {name: not an identifier}");
        cluster.awaitReason(MODULE, "vpc", "Invalid");
        scene.delete(MODULE, "vpc");
        cluster.awaitReason(MODULE, "vpc", "Blocked");
        scene.fake
                .person()
                .confirm(cluster.find(MODULE, "vpc")
                        .orElseThrow()
                        .get("status.destroyRunID")
                        .asString());
        cluster.awaitGone(MODULE, "vpc");
        assertThat(scene.runs(workspace)).containsExactly("applied", "errored", "applied");
        assertThat(scene.fake
                        .read("/workspaces/" + workspace)
                        .get("data.attributes.resource-count")
                        .asInt())
                .isZero();
    }

    @Test
    void aProjectWhoseNameIsTakenSaysSoUntilToldToAdopt() {
        String id = scene.remote("projects", Map.of("name", "Payments"));
        scene.start("Project");
        scene.create(PROJECT, "payments", "{name: Payments, deletionPolicy: soft}");
        assertThat(cluster.awaitReason(PROJECT, "payments", "Error")).contains(id);

        scene.patch(PROJECT, "payments", "metadata: {annotations: {waybill.dev/adopt: 'true'}}");
        assertThat(scene.readyStatus(PROJECT, "payments", "id")).isEqualTo(id);

        scene.patch(PROJECT, "payments", "spec: {teamAccess: [{team: {name: owners}, access: custom}]}");
        assertThat(cluster.awaitReason(PROJECT, "payments", "Invalid")).contains("custom");
        scene.deleteAndAwait(PROJECT, "payments");
        assertThat(scene.names("projects")).doesNotContain("Payments");
    }
}
