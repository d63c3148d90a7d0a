package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.HcpScene.MODULE;
import static dev.waybill.kubernetes.HcpScene.POOL;
import static dev.waybill.kubernetes.HcpScene.PROJECT;
import static dev.waybill.kubernetes.HcpScene.TOKEN;
import static dev.waybill.kubernetes.HcpScene.WORKSPACE;
import static dev.waybill.kubernetes.TestCluster.eventually;
import static dev.waybill.kubernetes.internal.cluster.ResourceType.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.Fault;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An object of each kind that writes, under passing faults and under operators that overlap and are stopped midway. */
class HcpControllersHuntTest {
    private static final String[] KINDS = {"Workspace", "Project", "Module", "AgentPool", "AgentToken"};

    @AutoClose
    private final HcpScene scene = new HcpScene(HcpScene.Crds.OURS);

    private final TestCluster cluster = scene.cluster;

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @Timeout(value = 6, unit = TimeUnit.MINUTES)
    void nothingIsDoubledLostOrLeftBehind(long seed) {
        Random random = new Random(seed * 7919);
        String network = scene.fake.createWorkspace("network", Map.of("auto-apply", true));
        String shared = scene.remote("agent-pools", Map.of("name", "shared"));
        scene.create(
                WORKSPACE,
                "it",
                "name: app\ndeletionPolicy: soft\nterraformVariables: [{name: a, value: b, sensitive: true}]");
        scene.create(PROJECT, "it", "name: apps\ndeletionPolicy: soft");
        scene.create(MODULE, "it", "workspace: {name: network}\nmodule: {source: ./vpc}\ndeletionPolicy: destroy");
        scene.create(POOL, "it", "name: own\ndeletionPolicy: destroy\nagentTokens: [{name: t}]");
        scene.create(
                TOKEN,
                "it",
                "agentPool: {name: shared}\nsecretName: tokens\ndeletionPolicy: destroy\nagentTokens: [{name: t}]");
        List<ResourceType> types = List.of(WORKSPACE, PROJECT, MODULE, POOL, TOKEN);

        WaybillOperator survivor = disturb(random, 12);
        types.forEach(type -> cluster.awaitReady(type, "it"));
        String pool = scene.readyStatus(POOL, "it", "agentPoolID");
        String workspace = scene.readyStatus(WORKSPACE, "it", "workspaceID");
        assertThat(scene.names("workspaces")).containsExactlyInAnyOrder("app", "network");
        assertThat(scene.listed("/workspaces/" + workspace + "/vars", "attributes.key"))
                .containsExactly("a");
        assertThat(scene.runs(network)).containsExactly("applied");
        eventually(() -> assertThat(List.of(scene.tokenIds(pool), scene.tokenIds(shared)))
                .allMatch(ids -> ids.size() == 1));
        assertThat(scene.data(SECRET, "tokens")).containsOnlyKeys("t");
        survivor.close();

        types.forEach(type -> scene.delete(type, "it"));
        disturb(random, 8);
        types.forEach(type -> cluster.awaitGone(type, "it"));
        assertThat(scene.names("workspaces")).containsExactly("network");
        assertThat(scene.names("projects")).doesNotContain("apps");
        assertThat(scene.names("agent-pools")).containsExactly("shared");
        assertThat(scene.tokenIds(shared)).isEmpty();
        assertThat(scene.runs(network)).containsExactly("applied", "applied");
    }

    /** Starts two operators with no lease between them, stops the first in mid-work, and returns the second. */
    private WaybillOperator disturb(Random random, int requests) {
        List<Fault> faults = List.of(
                Fault.dropRequest(),
                Fault.dropReply(),
                Fault.status(503),
                Fault.proxyError(502).afterActing());
        scene.fake.clearFaults();
        scene.fake.clearRequests();
        faults.forEach(fault -> scene.fake.inject(fault.skipping(random.nextInt(2 * requests))));
        int stopAfter = random.nextInt(requests);
        WaybillOperator first = scene.start(KINDS);
        WaybillOperator second = scene.start(KINDS);
        eventually(() -> assertThat(scene.fake.requests()).hasSizeGreaterThan(stopAfter));
        first.close();
        return second;
    }
}
