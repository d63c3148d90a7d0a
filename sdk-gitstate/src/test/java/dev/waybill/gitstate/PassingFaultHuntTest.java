package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.core.Secret;
import dev.waybill.scheduling.Work;
import dev.waybill.testing.Seeds;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One reply is cut, replaced by an error or stalled. No call fails for it, or outlives its deadline. */
class PassingFaultHuntTest extends StoreFixture {
    private final LoopbackRelay relay = new LoopbackRelay(remote.httpUrl(), ServerSocketFactory.getDefault());

    PassingFaultHuntTest() throws IOException {}

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @AfterEach
    void closeRelay() throws IOException {
        relay.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFaultAtAnyRequestOfANewProcessChangesNothing(long seed) {
        Random random = new Random(seed * 7919);
        git(remote.directory(), "config", "uploadpack.allowFilter", String.valueOf(seed % 2 == 1));
        Work old = work("old", "web", "old.tf", "x");
        String oldCommit = commitOf(dispatcher.deliver(old));
        String start = remote.commit("By hand", "README.md", "hello");
        int reply = 0;
        do {
            remote.setBranch("main", start);
            LoopbackRelay.Fault fault = random.nextInt(4) == 0
                    ? new LoopbackRelay.Fault(List.of(429, 500, 502, 503).get(random.nextInt(4)), 0, false)
                    : new LoopbackRelay.Fault(0, random.nextInt(500), false);
            relay.spoil(++reply, fault);
            try (GitStateStore relayed = throughRelay().build()) {
                Dispatcher process = Samples.dispatcher(relayed);

                assertThat(process.deliver(work("new", "mobile", "new.tf", "x")).commits())
                        .as("%s at %d", fault, reply)
                        .containsExactly(head());
                assertThat(commitOf(process.deliver(old)))
                        .as("%s at %d", fault, reply)
                        .isEqualTo(oldCommit);
            }
            assertThat(remote.commits()).hasSize(3);
        } while (relay.hasSpoiled());
        assertThat(reply).isGreaterThan(6);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void eitherReplyOfAPushMayEndAnywhere(int reply) {
        try (GitStateStore relayed = throughRelay().build()) {
            Dispatcher process = Samples.dispatcher(relayed);
            process.deliver(work("a", "mobile", "a.tf", "first"));
            for (int bytes = 10; bytes < 400; bytes += 29) {
                relay.spoil(reply, new LoopbackRelay.Fault(0, bytes, false));

                assertThat(process.deliver(work("a", "mobile", "a.tf", "v" + bytes))
                                .commits())
                        .containsExactly(head());
            }
        }
    }

    /** Silence is tolerated for an hour here, so only the call's deadline can end the transfer. */
    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void theDeadlineEndsAStalledTransferAndLaterCallsGoThrough(int bytes) {
        remote.commit("Start", "README.md", "hello");
        GitAccess patient = GitAccess.builder().timeout(Duration.ofHours(1)).build();
        try (GitStateStore relayed =
                throughRelay().access(patient).timeout(Duration.ofSeconds(2)).build()) {
            relay.spoil(1, new LoopbackRelay.Fault(0, bytes, true));

            assertThat(Samples.dispatcher(relayed).deliverAsync(work("a", "mobile", "a.tf", "x"), DEFAULTS))
                    .failsWithin(Duration.ofMinutes(1))
                    .withThrowableOfType(ExecutionException.class)
                    .withMessageContaining("did not finish within 2s");
            assertThat(IntStream.range(0, 20)
                            .mapToObj(attempt -> catchThrowable(relayed::head))
                            .anyMatch(Objects::isNull))
                    .isTrue();
        }
    }

    @Test
    void aRefusalIsALostRaceIfTheBranchMovedHoweverItIsWorded() {
        remote.commit("Start", "README.md", "hello");
        AtomicInteger rivals = new AtomicInteger();
        // Credentials are asked for before each transfer, so this rival moves between a refusal and the next fetch.
        GitAccess racing = GitAccess.builder()
                .credentials(() -> {
                    if (remote.pushCount() == 1 && rivals.getAndIncrement() == 0) {
                        remote.commit("Rival", "README.md", "first");
                    }
                    return GitCredentials.token(Secret.of("any"));
                })
                .build();
        remote.faults().rejectNextPush("TF401028: The reference has already been updated by another client");

        Delivery delivery = Samples.dispatcher(
                        open(builder -> builder.access(racing).maxRetries(0)))
                .deliver(work("a", "mobile", "a.tf", "x"));

        assertThat(delivery.commits()).containsExactly(head());
        assertThat(remote.commits()).hasSize(3);
    }

    @Test
    void aRefusalIsNoRaceIfTheBranchStoodStillHoweverItIsWorded() {
        remote.faults().rejectNextPush("a file of that name already exists");

        assertThatThrownBy(() -> Samples.dispatcher(open(builder -> builder.maxRetries(0)))
                        .deliver(work("a", "mobile", "a.tf", "x")))
                .isInstanceOfSatisfying(
                        GitException.class, e -> assertThat(e.reason()).isEqualTo(GitException.Reason.PUSH_REJECTED));
    }

    private GitStateStore.Builder throughRelay() {
        return GitStateStore.builder(relay.url("http://127.0.0.1")).sleeper(pauses::add);
    }
}
