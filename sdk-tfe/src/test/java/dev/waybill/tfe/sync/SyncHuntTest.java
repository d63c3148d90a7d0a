package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.WorkspaceAccess;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes an object of each kind through its life, with mishaps at random points. After each stage the server must be as
 * it is when nothing goes wrong: nothing doubled, lost or left behind.
 */
class SyncHuntTest {
    private static final Duration PATIENCE = Duration.ofHours(1);
    private static final Map<String, List<Reached>> UNDISTURBED = new ConcurrentHashMap<>();

    private record Stage(SyncSpec spec, boolean deletes) {}

    private record Reached(List<String> server, int requests) {}

    private interface Mishap {
        /** Attempts the stage, and has something go wrong at the request with this number. */
        void befall(Life life, Stage stage, int request, Random random);
    }

    static Stream<Object[]> lives() {
        return Seeds.upTo(1)
                .boxed()
                .flatMap(seed -> Stream.of("Workspace", "Project", "Module", "AgentPool", "AgentToken")
                        .map(kind -> new Object[] {kind, seed}));
    }

    @ParameterizedTest
    @MethodSource("lives")
    void aCrashBetweenAnyTwoEffectsIsMadeGood(String kind, long seed) {
        hunt(kind, seed, (life, stage, request, random) -> {
            // A process can die before a request leaves, before its reply is read, or with the reply in hand.
            int moment = 3 * request + random.nextInt(3);
            AtomicInteger now = new AtomicInteger();
            Runnable live = () -> {
                if (now.get() > moment) {
                    throw new CrashingStore.Crash();
                }
            };
            SyncStore mortal = new SyncStore() {
                @Override
                public SyncState load() {
                    return life.world.store.load();
                }

                @Override
                public void save(SyncState state) {
                    live.run();
                    life.world.store.save(state);
                }
            };
            life.attempt(stage, mortal, chain -> {
                if (now.incrementAndGet() > moment) {
                    throw new IOException("The process has died");
                }
                Response reply = chain.proceed(chain.request());
                if (now.incrementAndGet() > moment) {
                    reply.close();
                    throw new IOException("The process has died");
                }
                now.incrementAndGet();
                return reply;
            });
        });
    }

    @ParameterizedTest
    @MethodSource("lives")
    void aPassingFaultNeverBecomesALastingOne(String kind, long seed) {
        List<Fault> faults = List.of(
                Fault.dropRequest(),
                Fault.dropReply(),
                Fault.rateLimited(Duration.ofSeconds(3)),
                Fault.status(500),
                Fault.proxyError(502).afterActing(),
                Fault.status(503).times(9));
        hunt(kind, seed, (life, stage, request, random) -> {
            life.world.fake.inject(faults.get(random.nextInt(faults.size())).skipping(request));
            life.attempt(stage, life.world.store, chain -> chain.proceed(chain.request()));
            life.world.fake.clearFaults();
        });
    }

    @ParameterizedTest
    @MethodSource("lives")
    void aSecondSyncInTheMidstOfTheFirstDoublesNothing(String kind, long seed) {
        hunt(kind, seed, (life, stage, request, random) -> {
            AtomicInteger sent = new AtomicInteger();
            life.attempt(stage, life.world.store, chain -> {
                if (sent.getAndIncrement() == request
                        || !chain.request().method().equals("GET")) {
                    try {
                        life.carryOut(stage, life.world.tfe, life.world.store);
                    } catch (WaybillException turnedAway) {
                        // One of the two may be told to try again.
                    }
                }
                return chain.proceed(chain.request());
            });
        });
    }

    private static void hunt(String kind, long seed, Mishap mishap) {
        List<Reached> expected = UNDISTURBED.computeIfAbsent(kind, SyncHuntTest::undisturbed);
        Random random = new Random(seed * 7919 + kind.hashCode());
        try (Life life = new Life(kind)) {
            for (int i = 0; i < expected.size(); i++) {
                Stage stage = life.stages.get(i);
                int requests = expected.get(i).requests();
                mishap.befall(life, stage, random.nextInt(requests), random);
                mishap.befall(life, stage, random.nextInt(requests / 2 + 1), random);
                assertThat(life.finish(stage).server())
                        .as("after stage %d", i)
                        .isEqualTo(expected.get(i).server());
            }
        }
    }

    private static List<Reached> undisturbed(String kind) {
        try (Life life = new Life(kind)) {
            return life.stages.stream().map(life::finish).toList();
        }
    }

    /** An object that is made, changed and deleted. */
    private static final class Life implements AutoCloseable {
        private final List<String> runs = new CopyOnWriteArrayList<>();
        final KindFixture world = new KindFixture(FakeTfe.builder().defaultScript(run -> {
            runs.add(run.isDestroy() ? "destroy" : "apply");
            return RunScript.succeeds();
        }));
        final List<Stage> stages;

        Life(String kind) {
            world.team("one");
            world.team("two");
            world.pool("shared");
            world.fake.createWorkspace("network", Map.of("auto-apply", true));
            SyncSpec changed = spec(kind, "two");
            stages = List.of(new Stage(spec(kind, "one"), false), new Stage(changed, false), new Stage(changed, true));
        }

        private SyncSpec spec(String kind, String variant) {
            String org = KindFixture.ORG;
            return switch (kind) {
                case "Workspace" ->
                    WorkspaceSpec.builder(org, "app")
                            .autoApply(true)
                            .description(variant)
                            .tags(List.of(variant))
                            .terraformVariables(List.of(
                                    VariableSpec.of(variant, "plain"),
                                    VariableSpec.sensitive("key", Secret.of(variant))))
                            .teamAccess(List.of(WorkspaceAccessSpec.of(Ref.byName(variant), WorkspaceAccess.WRITE)))
                            .notifications(List.of(NotificationSpec.webhook(
                                    variant, NotificationDestination.GENERIC, URI.create("http://127.0.0.1/unused"))))
                            .runTriggers(List.of(Ref.byName("network")))
                            .firstRun(variant.equals("two"))
                            .deletionPolicy(DeletionPolicy.DESTROY)
                            .build();
                case "Project" ->
                    ProjectSpec.builder(org, "project " + variant)
                            .teamAccess(Ref.byName(variant), ProjectAccess.READ)
                            .deletionPolicy(DeletionPolicy.SOFT)
                            .build();
                case "Module" ->
                    ModuleSpec.builder(org, Ref.byName("network"), "./" + variant)
                            .deletionPolicy(DeletionPolicy.DESTROY)
                            .build();
                case "AgentPool" ->
                    AgentPoolSpec.builder(org, variant)
                            .tokens(world.sink, "kept", variant)
                            .deletionPolicy(DeletionPolicy.DESTROY)
                            .build();
                default ->
                    AgentTokenSpec.builder(org, Ref.byName("shared"), world.sink)
                            .token("kept")
                            .token(variant)
                            .deletionPolicy(DeletionPolicy.DESTROY)
                            .build();
            };
        }

        SyncResult carryOut(Stage stage, TfeClient tfe, SyncStore store) {
            TfeSync sync = TfeSync.of(tfe);
            return stage.deletes()
                    ? sync.delete(stage.spec(), store, PATIENCE)
                    : sync.sync(stage.spec(), store, PATIENCE);
        }

        void attempt(Stage stage, SyncStore store, Interceptor between) {
            try (TfeClient tfe = world.client(world.fake.token(), between)) {
                assertThat(carryOut(stage, tfe, store).status()).isEqualTo(SyncStatus.DONE);
            } catch (WaybillException | CrashingStore.Crash cutShort) {
                // What counts is how the next sync carries on.
            }
        }

        Reached finish(Stage stage) {
            world.fake.clearRequests();
            SyncResult result = carryOut(stage, world.tfe, world.store);
            int requests = world.fake.requests().size();
            assertThat(result.status()).as(result.message()).isEqualTo(SyncStatus.DONE);
            if (stage.equals(stages.get(0)) && stage.spec() instanceof WorkspaceSpec) {
                world.fake.uploadConfiguration(
                        result.state().id().orElseThrow(),
                        FileSet.builder().add("main.tf", "").build());
            }
            return new Reached(server(), requests);
        }

        private List<String> server() {
            List<String> facts = new ArrayList<>(runs);
            for (String id : note(facts, "/organizations/acme/workspaces", "name", "description", "tag-names")) {
                note(facts, "/workspaces/" + id + "/vars", "key", "value");
                note(facts, "/workspaces/" + id + "/notification-configurations", "name");
                note(facts, "/workspaces/" + id + "/run-triggers?filter[run-trigger][type]=inbound", "sourceable-name");
                note(facts, "/team-workspaces?filter[workspace][id]=" + id, "access");
            }
            for (String id : note(facts, "/organizations/acme/projects", "name")) {
                note(facts, "/team-projects?filter[project][id]=" + id, "access");
            }
            List<String> tokens = new ArrayList<>();
            for (String id : note(facts, "/organizations/acme/agent-pools", "name")) {
                tokens.addAll(note(facts, "/agent-pools/" + id + "/authentication-tokens", "description"));
            }
            assertThat(tokens).containsExactlyInAnyOrderElementsOf(world.sink.ids());
            return facts.stream().sorted().toList();
        }

        /** Adds these attributes of each member of a list to the facts, and returns the members' ids. */
        private List<String> note(List<String> facts, String path, String... attributes) {
            List<Value> members = world.fake.read(path).get("data").asList();
            members.forEach(member -> facts.add(member.get("type").asString()
                    + Stream.of(attributes)
                            .map(name -> member.find("attributes." + name)
                                    .orElse(Value.NULL)
                                    .toJson())
                            .toList()));
            return members.stream().map(member -> member.get("id").asString()).toList();
        }

        @Override
        public void close() {
            world.close();
        }
    }
}
