package dev.waybill.tfe.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.tfe.internal.failure.Failures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class SharedReadsTest {
    private static final HttpUrl ADDRESS = HttpUrl.get("http://localhost:1");
    private static final ApiCall POLL = ApiCall.toPath(ADDRESS, "GET", "/runs/{}", "run-1");

    private final SharedReads shared = assembly().assemble().shared();
    private final AtomicInteger sent = new AtomicInteger();

    @Test
    void waitingFollowersMakeOnePollARoundBetweenThem() {
        List<Reader> readers =
                Stream.generate(() -> Reader.forStep(shared)).limit(50).toList();

        for (int round = 1; round <= 3; round++) {
            assertThat(readers.stream().map(reader -> read(reader, POLL))).containsOnly(round);
        }
    }

    @Test
    void nobodyIsGivenAReplyFromBeforeItsCallItsLastReplyItsWriteOrItsWakeUp() {
        ApiCall other = ApiCall.toPath(ADDRESS, "GET", "/workspaces/{}", "ws-1");
        int before = read(Reader.forStep(shared), POLL);
        try (Reader reader = Reader.forWait(shared, "ws-1", Duration.ofHours(1))) {
            assertThat(read(reader, POLL)).isGreaterThan(before);

            for (Runnable event : List.<Runnable>of(
                    () -> read(reader, other),
                    () -> read(reader, ApiCall.toPath(ADDRESS, "POST", "/runs")),
                    () -> shared.wake(List.of("ws-1")))) {
                int stale = read(Reader.forStep(shared), POLL);
                event.run();
                assertThat(read(reader, POLL)).isGreaterThan(stale);
            }
        }
    }

    @Test
    void aFailureIsSharedWithThoseWhoWaitButAnInterruptionIsNot() throws Exception {
        assertThat(whileAnotherFails(false))
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withMessageContaining("broke");
        assertThat(whileAnotherFails(true)).succeedsWithin(Duration.ofMinutes(1));
    }

    private FutureTask<Integer> whileAnotherFails(boolean interrupted) {
        Reader waiter = Reader.forStep(shared);
        FutureTask<Integer> result = new FutureTask<>(() -> read(waiter, POLL));
        assertThatThrownBy(() -> Reader.forStep(shared).exchange(POLL, call -> {
                    Thread thread = new Thread(result);
                    thread.start();
                    while (thread.getState() != Thread.State.TIMED_WAITING) {
                        Thread.onSpinWait();
                    }
                    if (interrupted) {
                        Thread.currentThread().interrupt();
                    }
                    throw Failures.get().unanswered(call.operation(), "broke", null);
                }))
                .hasMessageContaining("broke");
        assertThat(Thread.interrupted()).isEqualTo(interrupted);
        return result;
    }

    /** Returns the number of the request that answered. */
    private int read(Reader reader, ApiCall call) {
        return reader.exchange(call, asked -> new Reply(asked, sent.incrementAndGet(), Headers.of(), new byte[0]))
                .status();
    }

    private static ClientAssembly assembly() {
        ClientAssembly assembly = new ClientAssembly();
        assembly.address = ADDRESS.uri();
        assembly.environment = Map.of();
        assembly.token = () -> Secret.of("token");
        return assembly;
    }
}
