package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static dev.waybill.tfe.sync.KindFixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.testkit.Fault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AgentPoolSyncTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private AgentPoolSpec.Builder datacenter(String... tokens) {
        return AgentPoolSpec.builder(ORG, "datacenter").tokens(world.sink, tokens);
    }

    private String poolId() {
        return world.store.load().id().orElseThrow();
    }

    @Test
    void createsThePoolAndHandsOverEachSecretWithoutRememberingIt() {
        AgentPoolSpec spec = datacenter("a", "b").build();

        SyncResult result = world.sync(spec);

        assertThat(world.tokenIds(poolId())).hasSize(2).containsExactlyInAnyOrderElementsOf(world.sink.ids());
        IssuedToken first = world.sink.tokens.get("a");
        assertThat(first.agentPoolId())
                .isEqualTo(result.details().get("agentPoolID").asString());
        assertThat(result.details().get("agentTokens[0].id").asString()).isEqualTo(first.id());
        assertThat(result.state().toJson() + result.details() + result.changes() + first)
                .doesNotContain(first.secret().reveal());
        assertThat(world.writesOf(() -> world.sync(spec))).isEmpty();
    }

    @Test
    void aBuilderLeavesOtherTokensAndAManifestRevokesThem() {
        world.sync(datacenter("a").build());
        String foreign = world.tfe.agentTokens().create(poolId(), "a").id();

        world.sync(datacenter("a").build());
        assertThat(world.tokenIds(poolId())).contains(foreign);

        world.sync(AgentPoolSpec.fromManifest(
                manifest("AgentPool", "{name: datacenter, agentTokens: [{name: a}]}"), world.sink));
        assertThat(world.tokenIds(poolId())).isEqualTo(world.sink.ids()).doesNotContain(foreign);
    }

    @Test
    void aPoolDeletedBehindOurBackIsMadeAgainWithNewTokens() {
        world.sync(datacenter("a").build());
        world.tfe.agentPools().delete(poolId());

        world.sync(datacenter("a").build());

        assertThat(world.tokenIds(poolId())).hasSize(1).isEqualTo(world.sink.ids());
    }

    @Test
    void aNewNameRenamesAndKeepsTheTokens() {
        world.sync(datacenter("a").build());
        List<String> tokens = world.sink.ids();

        world.sync(AgentPoolSpec.builder(ORG, "basement").build());

        assertThat(world.tfe.agentPools().read(poolId()).name()).isEqualTo("basement");
        assertThat(world.tokenIds(poolId())).isEqualTo(tokens);
    }

    @Test
    void destroyingLeavesTheTokensWorkingWhileAWorkspaceUsesThePool() {
        AgentPoolSpec spec =
                datacenter("a").deletionPolicy(DeletionPolicy.DESTROY).build();
        world.sync(spec);
        String id = poolId();
        String workspace = world.workspaceOn(id, "api");

        assertThat(world.writesOf(() -> assertThat(world.delete(spec).message()).contains(workspace)))
                .isEmpty();
        world.tfe.workspaces().safeDelete(workspace);

        assertThat(world.delete(spec).status()).isEqualTo(SyncStatus.DONE);
        assertThat(world.tfe.agentPools().find(id)).isEmpty();
        assertThat(world.sink.tokens).isEmpty();
    }

    @Test
    void destroyingIsBlockedUntilTheAgentsHaveLeft() {
        AgentPoolSpec spec =
                datacenter("a").deletionPolicy(DeletionPolicy.DESTROY).build();
        world.sync(spec);
        world.fake.inject(Fault.status(422, "Agents are still connected").on("DELETE", "/agent-pools/" + poolId()));

        SyncResult blocked = world.delete(spec);

        assertThat(blocked.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(blocked.message()).contains("Agents are still connected");
        assertThat(world.tokenIds(poolId())).isEmpty();
        assertThat(world.delete(spec).status()).isEqualTo(SyncStatus.DONE);
    }

    @Test
    void theDeploymentIsPassedOnAndTheResultSaysSo() {
        AgentPoolSpec spec = AgentPoolSpec.fromManifest(
                manifest("AgentPool", "{name: datacenter, agentDeployment: {replicas: 3}}"), world.sink);

        assertThat(spec.agentDeployment()).contains(Value.of(Map.of("replicas", 3)));
        assertThat(world.sync(spec).message()).contains("starts no agents");
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        Value manifest = manifest("AgentPool", """
                name: datacenter
                agentTokens: [{name: a, id: at-1}, {name: a}, {name: ../escape}]
                agentDeployment: {labels: {tier: ""}}
                autoscaling: {minReplicas: 3, maxReplicas: 2, cooldownPeriodSeconds: -1, targetWorkspaces: [{}]}
                """);

        assertThatThrownBy(() -> AgentPoolSpec.fromManifest(manifest, world.sink))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "agentTokens[0].id",
                        "agentTokens[1] repeats",
                        "agentTokens[2].name",
                        "agentDeployment.labels",
                        "maxReplicas",
                        "cooldownPeriodSeconds",
                        "targetWorkspaces[0]");
    }
}
