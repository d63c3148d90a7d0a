package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.TransportException;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No kind claims what is someone else's, or calls deleted what is still there. */
class SyncOwnershipTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private SyncSpec deletable(String kind) {
        return switch (kind) {
            case "workspace" ->
                WorkspaceSpec.builder(ORG, "app")
                        .deletionPolicy(DeletionPolicy.FORCE)
                        .build();
            case "project" ->
                ProjectSpec.builder(ORG, "app")
                        .deletionPolicy(DeletionPolicy.SOFT)
                        .build();
            case "pool" ->
                AgentPoolSpec.builder(ORG, "app")
                        .deletionPolicy(DeletionPolicy.DESTROY)
                        .build();
            case "token" ->
                AgentTokenSpec.builder(ORG, Ref.byId(world.pool("app")), world.sink)
                        .token("a")
                        .deletionPolicy(DeletionPolicy.DESTROY)
                        .build();
            default ->
                module(world.fake.createWorkspace("app", Map.of("auto-apply", true)))
                        .build();
        };
    }

    private static ModuleSpec.Builder module(String workspace) {
        return ModuleSpec.builder(ORG, Ref.byId(workspace), "acme/vpc/aws").deletionPolicy(DeletionPolicy.DESTROY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"workspace", "project", "pool", "token", "module"})
    void aTokenThatCannotSeeTheOrganizationForgetsNothing(String kind) {
        SyncSpec spec = deletable(kind);
        SyncState synced = world.sync(spec).state();
        List<String> secrets = world.sink.ids();
        world.fake.inject(Fault.status(404).times(Integer.MAX_VALUE));

        SyncResult blind = world.delete(spec);

        assertThat(blind.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(blind.state()).isEqualTo(synced);
        assertThat(world.sink.ids()).isEqualTo(secrets);
    }

    @ParameterizedTest
    @ValueSource(strings = {"workspace", "project", "pool", "token"})
    void aDeletionThatTheTokenMayNotMakeIsNotDone(String kind) {
        SyncSpec spec = deletable(kind);
        world.sync(spec);
        world.fake.inject(Fault.status(404).on("DELETE", "/**"));

        assertThat(world.delete(spec).status()).isEqualTo(SyncStatus.BLOCKED);

        assertThat(world.writesOf(() -> world.delete(spec)))
                .singleElement()
                .asString()
                .startsWith("DELETE");
        assertThat(world.store.load()).isEqualTo(SyncState.empty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"workspace", "project", "pool"})
    void aNamesakeMadeLongAfterOurFailedRequestIsNotOurs(String kind) {
        SyncSpec spec = deletable(kind);
        world.fake.inject(Fault.dropRequest().on("POST", "/**"));
        assertThatThrownBy(() -> world.sync(spec)).isInstanceOf(TransportException.class);
        world.fake.advance(Duration.ofHours(1));
        TfeSync.of(world.tfe).plan(spec, SyncStore.inMemory()).apply();

        assertThatThrownBy(() -> world.sync(spec)).isInstanceOf(SyncConflictException.class);
        assertThat(world.writesOf(() -> world.delete(spec))).isEmpty();
    }

    @Test
    void anotherUsersTokenIsNotTakenForOneWhoseReplyWasLost() {
        SyncSpec spec = deletable("token");
        world.fake.inject(Fault.dropRequest().on("POST", "/**"));
        assertThatThrownBy(() -> world.sync(spec)).isInstanceOf(TransportException.class);
        String pool = world.store.load().id().orElseThrow();
        Value token = JsonApi.resource("authentication-tokens", Value.of(Map.of("description", "a")));
        String theirs = world.fake
                .person()
                .request(
                        "POST",
                        "/agent-pools/" + pool + "/authentication-tokens",
                        Value.emptyMap().with("data", token))
                .get("data.id")
                .asString();

        world.sync(spec);

        assertThat(world.tokenIds(pool)).hasSize(2).contains(theirs);
    }

    @Test
    void aTargetedDestroyDoesNotStandInForAModules() {
        SyncSpec spec = deletable("module");
        String workspace = world.sync(spec).state().id().orElseThrow();
        world.tfe
                .runs()
                .create(
                        workspace,
                        RunOptions.builder()
                                .destroy(true)
                                .targetAddrs(List.of("a.b"))
                                .build());

        SyncPlan plan = TfeSync.of(world.tfe).planDeletion(spec, world.store);

        assertThat(plan.changes()).map(SyncChange::subject).containsExactly("destroy run");
    }

    @Test
    void aModulesRunBehindAHeldOneIsBlockedRatherThanAwaited() {
        String workspace = world.fake.createWorkspace("app");
        String held =
                world.sync(module(workspace).build()).details().get("run.id").asString();

        assertThat(world.sync(module(workspace).restartedAt("noon").build()).message())
                .contains("queued behind " + held);
        assertThat(world.delete(module(workspace).build()).message()).contains("queued behind " + held);
    }
}
