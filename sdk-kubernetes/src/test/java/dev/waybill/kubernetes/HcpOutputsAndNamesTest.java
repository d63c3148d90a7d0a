package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.MODULE;
import static dev.waybill.kubernetes.HcpScene.POOL;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.DEPLOYMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testkit.RunScript;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HcpOutputsAndNamesTest {
    /** As long as a name can be, with a dot wherever it may be cut. */
    private static final String LONGEST = "a.".repeat(126) + "b";

    @AutoClose
    private final HcpScene scene = new HcpScene(HcpScene.Crds.OURS);

    private final TestCluster cluster = scene.cluster;

    @Test
    void aModulesOutputsFollowAPersonsRunAndLoseWhatIsNullOrCannotBeAKey() {
        String id = scene.fake.createWorkspace("network", Map.of("auto-apply", true));
        scene.fake.script(
                "network",
                RunScript.succeeds().output("blue", "old").output("live", "blue"),
                RunScript.succeeds()
                        .output("blue", null)
                        .output("live", "green")
                        .output("größe", 1));
        scene.start("Module");
        scene.create(MODULE, "vpc", "workspace: {name: network}\nmodule: {source: ./vpc}");
        eventually(
                () -> assertThat(scene.data(CONFIG_MAP, "vpc-module-outputs")).containsEntry("blue", "old"));

        scene.fake.person().queueRun(id);
        scene.patch(MODULE, "vpc", "metadata: {annotations: {look: again}}");

        eventually(
                () -> assertThat(scene.data(CONFIG_MAP, "vpc-module-outputs")).isEqualTo(Map.of("live", "green")));
        cluster.await(
                MODULE,
                "vpc",
                module -> TestCluster.ready(module, "message").orElse("").contains("größe"));
    }

    @Test
    void aModuleIsReadyThoughItsTokenMayNotReadTheOutputs() {
        String id = scene.fake.createWorkspace("network", Map.of("auto-apply", true));
        scene.secret("tfe", "token", scene.fake.teamToken("ci").reveal());
        scene.fake.grant("ci", id, Map.of("runs", "apply"));
        scene.start("Module");
        scene.create(MODULE, "vpc", "workspace: {name: network}\nmodule: {source: ./vpc}");

        assertThat(cluster.awaitReason(MODULE, "vpc", "Synced")).contains("let the token read state outputs");
    }

    @Test
    void objectsWithTheLongestNamesGetWhatTheyWriteAndCanBeDeleted() {
        scene.fake.createWorkspace("network", Map.of("auto-apply", true));
        scene.start("Module", "AgentPool");
        scene.create(MODULE, LONGEST, "workspace: {name: network}\nmodule: {source: ./vpc}");
        scene.create(POOL, LONGEST, "name: dc\ndeletionPolicy: destroy\nagentTokens: [{name: t}]\nagentDeployment: {}");

        cluster.awaitReady(MODULE, LONGEST);
        assertThat(cluster.find(DEPLOYMENT, scene.readyStatus(POOL, LONGEST, "agentDeploymentName")))
                .isPresent();
        scene.deleteAndAwait(POOL, LONGEST);
        assertThat(scene.names("agent-pools")).isEmpty();
    }
}
