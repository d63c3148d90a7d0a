package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.testkit.Fault;
import dev.waybill.tfe.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class AgentTokenSyncTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private final String pool = world.pool("datacenter");
    private final String tokensPath = "/agent-pools/" + pool + "/authentication-tokens";

    private static AgentTokenSpec.Builder tokens(String pool, AgentTokenSink sink, String... names) {
        AgentTokenSpec.Builder builder = AgentTokenSpec.builder(ORG, Ref.byName(pool), sink);
        List.of(names).forEach(builder::token);
        return builder;
    }

    private AgentTokenSpec spec(String... names) {
        return tokens("datacenter", world.sink, names).build();
    }

    private void assertThatThePoolHasExactlyTheSinksTokens(String... names) {
        assertThat(world.sink.tokens).containsOnlyKeys(names);
        assertThat(world.tokenIds(pool)).containsExactlyInAnyOrderElementsOf(world.sink.ids());
    }

    @Test
    void tokensBeyondTheFirstPageAreNotTakenForDeleted() {
        IntStream.range(0, 105).forEach(i -> world.tfe.agentTokens().create(pool, "before-" + i));
        world.sync(spec("a"));
        IntStream.range(0, 105).forEach(i -> world.tfe.agentTokens().create(pool, "after-" + i));

        assertThat(world.writesOf(() -> world.sync(spec("a")))).isEmpty();
    }

    @Test
    void mergeLeavesANamesakeAloneAndOwnerRevokesIt() {
        String namesake = world.tfe.agentTokens().create(pool, "a").id();

        world.sync(spec("a"));
        assertThat(world.tokenIds(pool)).hasSize(2).contains(namesake);

        world.sync(tokens("datacenter", world.sink, "a")
                .managementPolicy(ManagementPolicy.OWNER)
                .build());
        assertThatThePoolHasExactlyTheSinksTokens("a");
    }

    @Test
    void aTokenThatLeavesTheSpecIsRevokedAndItsSecretDropped() {
        world.sync(spec("a", "b"));

        world.sync(spec("b"));

        assertThatThePoolHasExactlyTheSinksTokens("b");
    }

    @Test
    void aRevokedTokenIsReplaced() {
        world.sync(spec("a"));
        world.tfe.authenticationTokens().delete(world.sink.ids().get(0));

        world.sync(spec("a"));

        assertThatThePoolHasExactlyTheSinksTokens("a");
    }

    @Test
    void aLostSecretIsReplacedBeforeItsTokenIsRevoked() {
        world.sync(spec("a"));
        String lost = world.sink.tokens.remove("a").id();

        assertThat(world.writesOf(() -> world.sync(spec("a"))))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("POST"),
                        second -> assertThat(second).startsWith("DELETE").endsWith(lost));
        assertThatThePoolHasExactlyTheSinksTokens("a");
    }

    @Test
    void aTokenThatTheSinkRefusedDoesNotCountAsMade() {
        AgentTokenSink full = new KindFixture.MapSink() {
            @Override
            public void put(IssuedToken token) {
                throw new IllegalStateException("The vault is sealed");
            }
        };
        assertThatThrownBy(() -> world.sync(tokens("datacenter", full, "a").build()))
                .hasMessage("The vault is sealed");

        world.sync(spec("a"));

        assertThatThePoolHasExactlyTheSinksTokens("a");
    }

    @Test
    void aTokenWhoseReplyWasLostIsRevokedButAnOlderNamesakeIsNot() {
        String namesake = world.tfe.agentTokens().create(pool, "a").id();
        world.fake.inject(Fault.dropReply().on("POST", tokensPath));
        assertThatThrownBy(() -> world.sync(spec("a"))).isInstanceOf(TransportException.class);

        world.sync(spec("a"));

        assertThat(world.tokenIds(pool))
                .containsExactlyInAnyOrder(namesake, world.sink.ids().get(0));
    }

    @Test
    void aNamesakeMadeLongAfterOurFailedRequestIsNotTakenForOurs() {
        world.fake.inject(Fault.dropRequest().on("POST", tokensPath));
        assertThatThrownBy(() -> world.sync(spec("a"))).isInstanceOf(TransportException.class);
        world.fake.advance(Duration.ofMinutes(6));
        String namesake = world.tfe.agentTokens().create(pool, "a").id();

        world.sync(spec("a"));

        assertThat(world.tokenIds(pool)).contains(namesake);
    }

    @Test
    void anotherPoolGetsNewTokensAndTheOldOnesAreRevoked() {
        String basement = world.pool("basement");
        world.sync(spec("a", "b"));

        world.sync(tokens("basement", world.sink, "a").build());

        assertThat(world.tokenIds(pool)).isEmpty();
        assertThat(world.tokenIds(basement)).hasSize(1).isEqualTo(world.sink.ids());
    }

    @Test
    void aPoolMadeAgainUnderItsNameIsFoundDespiteTheCache() {
        TfeSync sync = TfeSync.of(world.tfe);
        sync.plan(spec("a"), world.store).apply();
        world.tfe.agentPools().delete(pool);
        String successor = world.pool("datacenter");

        sync.plan(spec("a"), world.store).apply();

        assertThat(world.tokenIds(successor)).hasSize(1).isEqualTo(world.sink.ids());
    }

    @Test
    void destroyingRevokesOnlyOurTokensEvenAsOwnerAndWhilePaused() {
        AgentTokenSpec.Builder builder = tokens("datacenter", world.sink, "a")
                .managementPolicy(ManagementPolicy.OWNER)
                .deletionPolicy(DeletionPolicy.DESTROY);
        world.sync(builder.build());
        String foreign = world.tfe.agentTokens().create(pool, "b").id();

        assertThat(world.sync(builder.paused(true).build()).status()).isEqualTo(SyncStatus.PAUSED);
        world.delete(builder.build());

        assertThat(world.tokenIds(pool)).containsExactly(foreign);
        assertThat(world.sink.tokens).isEmpty();
    }

    @Test
    void aDirectoryKeepsEachSecretAsAFile(@TempDir Path scratch) throws IOException {
        Path directory = scratch.resolve("tokens");
        AgentTokenSink files = AgentTokenSink.directory(directory);
        world.sync(tokens("datacenter", files, "a", "b").build());
        String secret = Files.readString(directory.resolve("a"));

        world.sync(tokens("datacenter", files, "a").build());

        assertThat(directory.resolve("a")).hasContent(secret).isNotEmptyFile();
        assertThat(directory.resolve("b")).doesNotExist();
    }

    @TestFactory
    Stream<DynamicTest> convergesWhateverIsLostAndWhereverItCrashes() {
        return IntStream.range(0, 25)
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> {
                    try (KindFixture fresh = new KindFixture()) {
                        churn(fresh, new Random(seed));
                    }
                }));
    }

    private static void churn(KindFixture world, Random random) {
        String pool = world.pool("datacenter");
        List<String> foreign = new ArrayList<>();
        for (int round = 0; round < 6; round++) {
            String[] names = Stream.of("a", "b", "c")
                    .filter(name -> name.equals("a") || random.nextBoolean())
                    .toArray(String[]::new);
            AgentTokenSpec spec = tokens("datacenter", world.sink, names).build();
            switch (random.nextInt(3)) {
                case 0 -> foreign.add(world.tfe.agentTokens().create(pool, "a").id());
                case 1 -> world.sink.remove("a");
                default -> world.sink.ids().stream().findFirst().ifPresent(world.tfe.authenticationTokens()::delete);
            }
            Fault fault = List.of(Fault.dropReply(), Fault.dropRequest(), Fault.status(500), Fault.status(403))
                    .get(random.nextInt(4));
            world.fake.inject(fault.skipping(random.nextInt(8)));
            SyncStore failing = new CrashingStore(world.store, random.nextInt(10));
            world.stepThatMayFail(spec, failing);
            world.fake.clearFaults();

            world.sync(spec);

            assertThat(world.sink.tokens).containsOnlyKeys(names);
            assertThat(world.tokenIds(pool))
                    .containsExactlyInAnyOrderElementsOf(Stream.concat(foreign.stream(), world.sink.ids().stream())
                            .toList());
            assertThat(world.writesOf(() -> world.sync(spec))).isEmpty();
        }
    }
}
