package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static dev.waybill.tfe.sync.KindFixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AutoscalingTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    private final Autoscaling scaling = Autoscaling.builder(1, 5)
            .scaleUpCooldown(Duration.ofSeconds(10))
            .scaleDownCooldown(Duration.ofSeconds(60))
            .build();

    private static Run run(String id, String workspace, String status, boolean planOnly) {
        return new Run(ApiObject.of(Value.emptyMap()
                .with("data.id", id)
                .with("data.attributes", Map.of("status", status, "plan-only", planOnly))
                .with("data.relationships.workspace.data.id", workspace)));
    }

    private static Autoscaling fromManifest(String autoscaling) {
        return AgentPoolSpec.fromManifest(
                        manifest("AgentPool", "{name: pool, autoscaling: " + autoscaling + "}"),
                        new KindFixture.MapSink())
                .autoscaling()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pending",
                "planned",
                "planned_and_saved",
                "cost_estimated",
                "policy_checked",
                "policy_override",
                "post_plan_completed",
                "post_plan_awaiting_decision",
                "pre_plan_awaiting_decision",
                "tf_policy_checked",
                "tf_policy_override",
                "applied",
                "errored"
            })
    void aRunThatWaitsForAPersonOrHasEndedNeedsNoAgent(String status) {
        assertThat(scaling.requiredAgents(
                        List.of(run("run-1", "ws-1", status, false), run("run-2", "ws-1", status, true))))
                .isZero();
    }

    @Test
    void countsEachPlanOnlyRunAndEachOtherWorkspaceOnce() {
        Run speculative = run("run-1", "ws-1", "plan_queued", true);

        assertThat(scaling.requiredAgents(List.of(
                        speculative,
                        speculative,
                        run("run-2", "ws-1", "planning", true),
                        run("run-3", "ws-1", "applying", false),
                        run("run-4", "ws-1", "plan_queued", false),
                        run("run-5", "ws-2", "a_new_status", false))))
                .isEqualTo(4);
    }

    @Test
    void aPoolAtZeroWakesForASpeculativePlanButNotForAWaitingOrForeignRun() {
        try (KindFixture world = new KindFixture()) {
            String pool = world.pool("datacenter");
            String workspace = world.workspaceOn(pool, "api");
            world.tfe.runs().create(workspace);
            world.fake.script("elsewhere", RunScript.succeeds().pausesAt("planning"));
            world.tfe.runs().create(world.workspaceOn(world.pool("basement"), "elsewhere"));
            AgentPool agents = world.tfe.agentPools().read(pool);
            assertThat(scaling.requiredAgents(world.tfe, ORG, agents)).isZero();

            world.fake.script("api", RunScript.succeeds().pausesAt("plan_queued"));
            world.tfe
                    .runs()
                    .create(workspace, RunOptions.builder().planOnly(true).build());

            assertThat(scaling.requiredAgents(world.tfe, ORG, agents)).isOne();
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 3, 59, 3", "0, 3, 60, 1", "9, 3, 9, 3", "9, 3, 10, 5", "4, 3, 10, 4", "3, 3, 0, 3", "2, 3, 10, 3"})
    void jumpsWithinTheLimitsOnceThatDirectionsCooldownHasPassed(int required, int current, int seconds, int desired) {
        assertThat(scaling.desiredReplicas(required, current, NOON, NOON.plusSeconds(seconds)))
                .isEqualTo(desired);
    }

    @Test
    void scalingUpDoesNotBorrowTheCooldownForScalingDown() {
        Autoscaling read = fromManifest(
                "{minReplicas: 0, maxReplicas: 4, cooldownPeriodSeconds: 30, cooldownPeriod: {scaleDownSeconds: 900}}");

        assertThat(read.desiredReplicas(9, 1, NOON, NOON.plusSeconds(29))).isOne();
        assertThat(read.desiredReplicas(9, 1, NOON, NOON.plusSeconds(30))).isEqualTo(4);
        assertThat(read.desiredReplicas(0, 1, NOON, NOON.plusSeconds(899))).isOne();
    }

    @Test
    void anOldServerIsAskedForBusyWorkspacesAmongTheTargets() throws IOException, InterruptedException {
        Autoscaling read = fromManifest(
                "{minReplicas: 0, maxReplicas: 9, targetWorkspaces: [{wildcardName: 'api-*'}, {wildcardName: 'a*b'}, {name: web}, {id: ws-db}]}");
        List<Value> workspaces = new ArrayList<>();
        Map.of("api-1", "apool-1", "api-2", "apool-2", "web", "apool-1", "db", "apool-1", "axb", "apool-1")
                .forEach((name, pool) -> workspaces.add(Value.emptyMap()
                        .with("id", "ws-" + name)
                        .with("attributes.name", name)
                        .with("relationships.agent-pool.data.id", pool)));
        try (MockWebServer server = new MockWebServer()) {
            server.enqueue(new MockResponse.Builder()
                    .code(204)
                    .addHeader("X-TFE-Version", "v202408-2")
                    .build());
            server.enqueue(new MockResponse.Builder()
                    .body(Value.of(Map.of("data", workspaces)).toJson())
                    .build());
            server.start(InetAddress.getLoopbackAddress(), 0);
            try (TfeClient tfe = TfeClient.builder()
                    .address(URI.create("http://127.0.0.1:" + server.getPort()))
                    .token(Secret.of("token"))
                    .build()) {
                AgentPool pool = new AgentPool(ApiObject.of(Value.emptyMap().with("data.id", "apool-1")));

                assertThat(read.requiredAgents(tfe, ORG, pool)).isEqualTo(3);
            }
            server.takeRequest();
            assertThat(server.takeRequest().getUrl().queryParameter("filter[current-run][status]"))
                    .isEqualTo("plan_queued,planning,apply_queued,applying");
        }
    }

    @Test
    void impossibleRulesAreRefused() {
        assertThatThrownBy(Autoscaling.builder(3, 2)::build).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(Autoscaling.builder(0, 2).scaleUpCooldown(Duration.ofSeconds(-1))::build)
                .isInstanceOf(InvalidInputException.class);
    }
}
