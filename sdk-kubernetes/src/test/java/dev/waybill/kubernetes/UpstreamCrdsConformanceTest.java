package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.HcpScene.Crds;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Under HashiCorp's CRDs, which keep no conditions and require some status fields. */
class UpstreamCrdsConformanceTest {
    private final HcpScene scene = new HcpScene(Crds.UPSTREAM);

    @AfterEach
    void stop() {
        scene.close();
    }

    /** The modules that are built later use the same cluster. */
    @AfterAll
    @InstalledCrds.WaitsItsTurn
    static void putOurCrdsBack() {
        new HcpScene(Crds.OURS).close();
    }

    @Test
    void killingTheLeaderDuringARunMakesNoSecondRunWorkspaceOrToken() throws IOException, InterruptedException {
        Handover.killTheLeader(scene);
    }

    @Test
    void upstreamsObjectsAreTakenOverByTheIdsInTheirStatus() {
        Handover.takeOverFromUpstream(scene);
    }

    @Test
    void anEventSaysWhatIsInvalidAndTheGenerationIsObservedOnlyOnceReady() {
        scene.start("Workspace");
        scene.create(WORKSPACE, "app", "{name: app, executionMode: agent}");
        scene.awaitEvent("app", "agentPool");
        Value status = scene.cluster
                .await(WORKSPACE, "app", object -> object.has("status"))
                .get("status");
        assertThat(status.has("conditions")).isFalse();
        assertThat(status.get("observedGeneration").asInt()).isZero();

        scene.patch(WORKSPACE, "app", "spec: {executionMode: remote}");
        assertThat(scene.readyStatus(WORKSPACE, "app", "workspaceID")).startsWith("ws-");
        scene.awaitEvent("app", "Synced");
    }

    @Test
    void aVersionThatUpstreamsStatusCannotHoldIsLeftOut() {
        scene.fake.createWorkspace("app", Map.of("terraform-version", "~> 1.9.0"));
        scene.start("Workspace");
        scene.create(
                WORKSPACE,
                scene.manifest(WORKSPACE, "app", "name: app")
                        .with("metadata.annotations", Map.of("waybill.dev/adopt", "true")));

        assertThat(scene.cluster.awaitReady(WORKSPACE, "app").has("status.terraformVersion"))
                .isFalse();
    }
}
