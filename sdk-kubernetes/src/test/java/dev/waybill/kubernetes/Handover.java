package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.MODULE;
import static dev.waybill.kubernetes.HcpScene.POOL;
import static dev.waybill.kubernetes.HcpScene.PROJECT;
import static dev.waybill.kubernetes.HcpScene.TOKEN;
import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.CONFIG_MAP;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The ways in which objects pass from one controller to another, to be tried under each set of CRDs. */
final class Handover {
    private static final Duration FOR_EVER = Duration.ofMinutes(5);

    private Handover() {}

    /** The leader to be killed. Its arguments are the fake's address and the namespace. */
    public static void main(String[] args) throws IOException {
        KubernetesClient client = TestCluster.client(System.getenv("SERVICE_ACCOUNT_TOKEN"));
        candidate(client, URI.create(args[0]), args[1]).start();
        // Should the test die first, this process follows.
        System.exit(System.in.read());
    }

    private static WaybillOperator.Builder candidate(KubernetesClient client, URI address, String namespace) {
        return WaybillOperator.builder(client)
                .add(HcpScene.controllers(address).build())
                .namespace(namespace)
                .leaderElection(namespace, "waybill-hcp")
                // A JVM that has just started may miss a shorter one. The successor waits longer for the claims anyway.
                .leaseDuration(Duration.ofSeconds(15));
    }

    /** Kills it with one run under way, and while it awaits the replies that name a new run, workspace and token. */
    static void killTheLeader(HcpScene scene) throws IOException, InterruptedException {
        TestCluster cluster = scene.cluster;
        String network = scene.fake.createWorkspace("network", Map.of("auto-apply", true));
        String lab = scene.remote("agent-pools", Map.of("name", "lab"));
        scene.fake.script("network", RunScript.succeeds().pausesAt("applying").output("vpc", "vpc-1"));
        scene.create(MODULE, "vpc", "{module: {source: acme/vpc/aws}, workspace: {name: network}}");
        scene.create(POOL, "dc", "{name: dc, agentTokens: [{name: token}]}");
        scene.create(WORKSPACE, "app", "{name: app, applyMethod: auto}");
        Process leader = startLeader(scene);
        String app;
        String dc;
        try {
            app = scene.readyStatus(WORKSPACE, "app", "workspaceID");
            dc = scene.readyStatus(POOL, "dc", "agentPoolID");
            eventually(() -> assertThat(scene.runs(network)).containsExactly("applying"));
            scene.configure(app);
            for (String path :
                    List.of("/runs", "/organizations/*/workspaces", "/agent-pools/*/authentication-tokens")) {
                scene.fake.inject(Fault.delay(FOR_EVER).afterActing().on("POST", path));
            }
            scene.patch(WORKSPACE, "app", """
                    metadata:
                      annotations: {workspace.app.terraform.io/run-new: "true", workspace.app.terraform.io/run-type: apply}""");
            scene.create(WORKSPACE, "late", "name: late");
            scene.create(TOKEN, "lab", "{agentPool: {name: lab}, agentTokens: [{name: token}], secretName: lab}");
            eventually(() -> {
                assertThat(scene.runs(app)).hasSize(1);
                assertThat(scene.names("workspaces")).contains("late");
                assertThat(scene.tokenIds(lab)).hasSize(1);
            });
        } finally {
            leader.destroyForcibly().waitFor();
        }
        List<String> dcTokens = scene.tokenIds(dc);
        Map<String, String> dcSecret = scene.data(SECRET, "dc-agent-pool");

        cluster.start(candidate(cluster.serviceAccount, scene.fake.address(), cluster.namespace()));
        cluster.awaitReady(WORKSPACE, "late");
        scene.fake.resume(scene.listed("/workspaces/" + network + "/runs", "id").get(0));
        cluster.awaitReady(MODULE, "vpc");
        cluster.await(WORKSPACE, "app", object -> object.has("status.runStatus.outputRunID"));
        String labToken = scene.readyStatus(TOKEN, "lab", "agentTokens[0].id");
        scene.patch(POOL, "dc", "spec: {name: renamed}");
        cluster.awaitReady(POOL, "dc");

        assertThat(scene.runs(network)).containsExactly("applied");
        assertThat(scene.data(CONFIG_MAP, "vpc-module-outputs")).containsEntry("vpc", "vpc-1");
        assertThat(scene.runs(app)).containsExactly("applied");
        assertThat(scene.names("workspaces")).containsExactlyInAnyOrder("network", "app", "late");
        assertThat(scene.tokenIds(dc)).hasSize(1).isEqualTo(dcTokens);
        assertThat(scene.data(SECRET, "dc-agent-pool")).isEqualTo(dcSecret);
        // That token's secret died with the leader, so it can only be replaced.
        assertThat(scene.tokenIds(lab)).containsExactly(labToken);
        assertThat(scene.data(SECRET, "lab")).containsOnlyKeys("token");
    }

    private static Process startLeader(HcpScene scene) throws IOException {
        ProcessBuilder leader = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Handover.class.getName(),
                        scene.fake.address().toString(),
                        scene.cluster.namespace())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        leader.environment().put("SERVICE_ACCOUNT_TOKEN", scene.cluster.token);
        return leader.start();
    }

    /** Starts from objects, statuses and Secrets as HashiCorp's operator leaves them. */
    static void takeOverFromUpstream(HcpScene scene) {
        String workspace = scene.fake.createWorkspace("old-name", Map.of("auto-apply", true));
        scene.configure(workspace);
        String run = scene.fake.person().queueRun(workspace);
        String project = scene.remote("projects", Map.of("name", "Payments"));
        String dc = scene.remote("agent-pools", Map.of("name", "dc"));
        String lab = scene.remote("agent-pools", Map.of("name", "lab"));
        leftByUpstream(scene, WORKSPACE, "{name: new-name, applyMethod: auto}", "workspaceID: " + workspace);
        leftByUpstream(scene, PROJECT, "name: Payments", "{name: Payments, id: " + project + "}");
        leftByUpstream(
                scene,
                MODULE,
                "{module: {source: acme/vpc/aws}, workspace: {id: " + workspace + "}}",
                "{workspaceID: %s, run: {id: %s, status: applied}}".formatted(workspace, run));
        Value pool = leftByUpstream(
                scene,
                POOL,
                "{name: dc, agentTokens: [{name: a}]}",
                "{agentPoolID: %s, %s}".formatted(dc, token(scene, dc)));
        Value tokens = leftByUpstream(
                scene,
                TOKEN,
                "{agentPool: {name: lab}, agentTokens: [{name: a}], secretName: lab}",
                "{agentPool: {name: lab, id: %s}, %s}".formatted(lab, token(scene, lab)));
        ownedSecret(scene, pool, "old-agent-pool");
        ownedSecret(scene, tokens, "lab");

        scene.start("Workspace", "Project", "Module", "AgentPool", "AgentToken");

        eventually(() -> assertThat(scene.cluster.events("old"))
                .filteredOn(event -> event.startsWith("Synced"))
                .hasSize(5));
        assertThat(scene.fake.requests())
                .noneMatch(request -> List.of("POST", "DELETE").contains(request.method()));
        assertThat(scene.names("workspaces")).containsExactly("new-name");
        assertThat(scene.data(SECRET, "old-agent-pool")).isEqualTo(Map.of("a", "issued-earlier"));
        assertThat(scene.data(SECRET, "lab")).isEqualTo(Map.of("a", "issued-earlier"));
    }

    private static String token(HcpScene scene, String pool) {
        Value token = scene.post(
                "/agent-pools/" + pool + "/authentication-tokens", "authentication-tokens", Map.of("description", "a"));
        return "agentTokens: [{name: a, id: " + token.get("id").asString() + "}]";
    }

    private static Value leftByUpstream(HcpScene scene, ResourceType type, String spec, String status) {
        Value object = scene.create(type, scene.manifest(type, "old", spec))
                .with("status", Yaml.standard().parse(status, "status").with("observedGeneration", 1));
        return new Cluster(scene.cluster.admin).replaceStatus(type, object).orElseThrow();
    }

    private static void ownedSecret(HcpScene scene, Value owner, String name) {
        Value reference = Value.emptyMap()
                .with("apiVersion", owner.get("apiVersion"))
                .with("kind", owner.get("kind"))
                .with("name", owner.get("metadata.name"))
                .with("uid", owner.get("metadata.uid"));
        scene.create(
                SECRET,
                Value.emptyMap()
                        .with("metadata.name", name)
                        .with("metadata.ownerReferences", List.of(reference))
                        .with("stringData.a", "issued-earlier"));
    }
}
