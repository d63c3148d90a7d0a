package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.COLLECTOR;
import static dev.waybill.kubernetes.HcpScene.POOL;
import static dev.waybill.kubernetes.HcpScene.TOKEN;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.DEPLOYMENT;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.HcpScene.Crds;
import dev.waybill.testkit.RunScript;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AgentControllersTest {
    private final HcpScene scene = new HcpScene(Crds.OURS);
    private final TestCluster cluster = scene.cluster;

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void aPoolGetsItsSecretAndDeploymentAndNewPodsForAReplacedToken() {
        scene.start("AgentPool");
        scene.create(POOL, "dc", """
                name: dc
                deletionPolicy: destroy
                agentTokens: [{name: first}, {name: second.key}]
                agentDeployment:
                  replicas: 3
                  labels: {team: ops}
                  spec: {containers: [{name: agent, image: own, env: [{name: TFC_AGENT_AUTO_UPDATE, value: minor}]}]}""");
        String pool = scene.readyStatus(POOL, "dc", "agentPoolID");

        assertThat(scene.data(SECRET, "dc-agent-pool")).containsOnlyKeys("first", "second.key");
        Value deployment = cluster.find(DEPLOYMENT, "agents-of-dc").orElseThrow();
        assertThat(deployment.get("spec.replicas").asInt()).isEqualTo(3);
        assertThat(deployment.get("spec.template.metadata.labels").asStringMap())
                .isEqualTo(Map.of("team", "ops", "agentpool.app.terraform.io/pool-name", "dc"));
        assertThat(deployment.get("spec.template.spec.containers[0].env"))
                .isEqualTo(Yaml.standard().parse("""
                - {name: TFC_AGENT_AUTO_UPDATE, value: minor}
                - {name: TFC_AGENT_TOKEN, valueFrom: {secretKeyRef: {name: dc-agent-pool, key: first}}}
                - {name: TFC_AGENT_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
                - {name: TFC_ADDRESS, value: "%s"}""".formatted(scene.fake.address()), "env"));

        scene.patch(POOL, "dc", "spec: {name: renamed}");
        cluster.awaitReady(POOL, "dc");
        assertThat(cluster.find(DEPLOYMENT, "agents-of-dc")).contains(deployment);

        List<String> lost = scene.tokenIds(pool);
        scene.delete(SECRET, "dc-agent-pool");
        cluster.await(
                DEPLOYMENT, "agents-of-dc", now -> !now.get("spec.template").equals(deployment.get("spec.template")));
        assertThat(scene.tokenIds(pool)).hasSize(2).doesNotContainAnyElementsOf(lost);

        scene.patch(POOL, "dc", "spec: {agentDeployment: null}");
        cluster.awaitGone(DEPLOYMENT, "agents-of-dc");
        scene.patch(POOL, "dc", "spec: {autoscaling: {minReplicas: 0, maxReplicas: 1}}");
        assertThat(cluster.awaitReason(POOL, "dc", "Invalid")).contains("spec.autoscaling", "nothing to scale");
        scene.deleteAndAwait(POOL, "dc");
        assertThat(scene.names("agent-pools")).isEmpty();
    }

    @Test
    void agentsScaleWithTheRunsWithinTheLimitAndTheCooldown() {
        cluster.start(scene.operator("AgentPool").clock(scene.fake.clock()).resync(Duration.ofMillis(200)));
        scene.create(POOL, "dc", """
                name: dc
                agentTokens: [{name: token}]
                agentDeployment: {}
                autoscaling: {minReplicas: 0, maxReplicas: 2, cooldownPeriod: {scaleUpSeconds: 0, scaleDownSeconds: 3600}}""");
        String pool = scene.readyStatus(POOL, "dc", "agentPoolID");
        assertThat(replicas()).isZero();

        List<String> runs =
                Stream.of("a", "b", "c").map(name -> queuedRun(name, pool)).toList();
        cluster.await(
                POOL,
                "dc",
                object -> object.get("status.autoscaling.desiredReplicas").asInt() == 2);
        assertThat(replicas()).isEqualTo(2);

        runs.forEach(scene.fake::resume);
        scene.fake.clearRequests();
        eventually(() ->
                assertThat(scene.fake.requests("GET", "/organizations/*/runs")).hasSizeGreaterThan(2));
        assertThat(replicas()).isEqualTo(2);

        scene.fake.advance(Duration.ofHours(2));
        eventually(() -> assertThat(replicas()).isZero());
    }

    @Test
    void tokensMoveWithTheirSecretWhichOutlivesARetainedObject() {
        String pool = scene.remote("agent-pools", Map.of("name", "dc"));
        scene.start("AgentToken");
        scene.create(TOKEN, "lab", "{agentPool: {name: dc}, agentTokens: [{name: a}], secretName: tfe}");
        assertThat(cluster.awaitReason(TOKEN, "lab", "Error")).contains("tfe does not belong");
        assertThat(scene.tokenIds(pool)).isEmpty();

        for (String secret : List.of("old", "new")) {
            scene.patch(TOKEN, "lab", "spec: {secretName: " + secret + "}");
            assertThat(tokenIdsOnceReady("lab", pool)).hasSize(1);
        }
        assertThat(cluster.find(SECRET, "old")).isEmpty();

        scene.deleteAndAwait(TOKEN, "lab");
        Value kept = cluster.find(SECRET, "new").orElseThrow();
        assertThat(kept.has("metadata.ownerReferences")).isFalse();
        assertThat(kept.get("metadata.annotations").asStringMap())
                .isEqualTo(Map.of("app.terraform.io/agent-pool-id", pool, "app.terraform.io/agent-pool-name", "dc"));
        assertThat(scene.data(SECRET, "new")).containsOnlyKeys("a");
        List<String> retained = scene.tokenIds(pool);

        scene.create(
                TOKEN,
                "brief",
                "{agentPool: {name: dc}, agentTokens: [{name: a}], secretName: brief, deletionPolicy: destroy}");
        assertThat(tokenIdsOnceReady("brief", pool)).hasSize(2);
        scene.deleteAndAwait(TOKEN, "brief");
        assertThat(scene.tokenIds(pool)).hasSize(1).isEqualTo(retained);
    }

    @Test
    void aCollectorsGaugesAreServedOnlyWhileItCollects() {
        String pool = scene.remote("agent-pools", Map.of("name", "dc"));
        queuedRun("a", pool);
        WaybillOperator operator = cluster.start(
                scene.operator("RunsCollector").endpoint(HcpScene.ANY_PORT).resync(Duration.ofMillis(300)));
        String total = "hcp_tf_runs_total{agent_pool_id=\"" + pool + "\",agent_pool_name=\"dc\"} 1.0";

        scene.create(COLLECTOR, "first", "agentPool: {name: dc}");
        cluster.awaitReady(COLLECTOR, "first");
        assertThat(HcpScene.get(operator, "/metrics")).contains(total, "run_status=\"plan_queued\"} 1.0");

        scene.create(COLLECTOR, "second", "agentPool: {id: " + pool + "}");
        cluster.awaitReason(COLLECTOR, "second", "Duplicate");
        scene.deleteAndAwait(COLLECTOR, "first");
        cluster.awaitReady(COLLECTOR, "second");
        assertThat(HcpScene.get(operator, "/metrics")).contains(total);

        scene.secret("tfe", "token", "revoked");
        cluster.awaitReason(COLLECTOR, "second", "Error");
        assertThat(HcpScene.get(operator, "/metrics")).doesNotContain("hcp_tf_runs");
    }

    private int replicas() {
        return cluster.find(DEPLOYMENT, "agents-of-dc")
                .orElseThrow()
                .get("spec.replicas")
                .asInt();
    }

    private List<String> tokenIdsOnceReady(String name, String pool) {
        cluster.awaitReady(TOKEN, name);
        return scene.tokenIds(pool);
    }

    private String queuedRun(String workspace, String pool) {
        String id = scene.fake.createWorkspace(workspace, Map.of("execution-mode", "agent", "agent-pool-id", pool));
        scene.configure(id);
        scene.fake.script(workspace, RunScript.succeeds().pausesAt("plan_queued"));
        return scene.fake.person().queueRun(id);
    }
}
