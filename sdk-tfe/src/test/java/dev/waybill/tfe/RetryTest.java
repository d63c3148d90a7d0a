package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.lostReply;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @ParameterizedTest
    @ValueSource(strings = {"GET", "PATCH", "PUT", "DELETE"})
    void repeatsWhatIsSafeToRepeat(String method) {
        stub.reply(status(502), lostReply(), status(204));

        assertThat(request(stub.client(), method).send().status()).isEqualTo(204);
        assertThat(stub.requestCount()).isEqualTo(3);
    }

    @Test
    void backsOffAndGivesUp() {
        stub.reply(5, status(503));

        ServerException failure = catchThrowableOfType(ServerException.class, request(stub.client(), "GET")::send);

        assertThat(failure.mayHaveTakenEffect()).isFalse();
        assertThat(stub.requestCount()).isEqualTo(5);
        assertThat(stub.waits()).hasSize(4).isSorted();
    }

    @Test
    void retriesCanBeSwitchedOff() {
        stub.reply(status(503), status(204));

        assertThatThrownBy(stub.client(builder -> builder.maxRetries(0))::ping).isInstanceOf(ServerException.class);
    }

    @Test
    void neverRepeatsAPostWhoseReplyWasLostOnAReusedConnection() {
        TfeClient tfe = stub.client(builder -> builder.httpClient(new OkHttpClient()));
        stub.reply(status(204), lostReply(), object("runs", "run-2", "{}"));
        tfe.ping();

        TransportException failure =
                catchThrowableOfType(TransportException.class, () -> tfe.runs().create("ws-1"));

        assertThat(failure.mayHaveTakenEffect()).isTrue();
        assertThat(failure).hasMessageContainingAll("POST /api/v2/runs", "read back");
        assertThat(stub.requestCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 500, 502, 503, 504})
    void neverRepeatsAPostThatTheServerMayHaveRead(int status) {
        stub.reply(status(status).addHeader("Retry-After", "0"), status(204));

        assertThatThrownBy(() -> stub.client().runs().apply("run-1")).isInstanceOf(ResponseException.class);
        assertThat(stub.requestCount()).isEqualTo(1);
    }

    @Test
    void neverRepeatsARollbackOrARenameByName() {
        TfeClient tfe = stub.client();
        stub.reply(status(502), status(502), status(204));

        assertThatThrownBy(() -> tfe.stateVersions().rollBack("ws-1", "sv-1")).isInstanceOf(ServerException.class);
        assertThatThrownBy(() -> tfe.workspaces()
                        .update(
                                "acme",
                                "old",
                                WorkspaceOptions.builder().name("new").build()))
                .isInstanceOf(ServerException.class);
        assertThat(stub.requestCount()).isEqualTo(2);
    }

    @Test
    void repeatsAPostThatNeverLeft() {
        AtomicInteger lookups = new AtomicInteger();
        OkHttpClient flaky = new OkHttpClient.Builder()
                .dns(host -> {
                    if (lookups.incrementAndGet() < 3) {
                        throw new UnknownHostException(host);
                    }
                    return List.of(InetAddress.getLoopbackAddress());
                })
                .build();
        stub.reply(object("runs", "run-1", "{}"));

        assertThat(stub.client(builder -> builder.httpClient(flaky))
                        .runs()
                        .create("ws-1")
                        .id())
                .isEqualTo("run-1");
        assertThat(lookups).hasValue(3);
    }

    @Test
    void takesA404AfterALostDeleteForItsOwnSuccess() {
        TfeClient tfe = stub.client();
        stub.reply(lostReply(), status(404), status(429), status(404));

        tfe.variables().delete("ws-1", "var-1");

        assertThatThrownBy(() -> tfe.variables().delete("ws-1", "var-2")).isInstanceOf(NotFoundException.class);
    }

    @Test
    void repeatsAReadWhoseBodyBrokeOff() {
        stub.reply(
                object("runs", "run-1", "{}").onResponseBody(SocketEffect.ShutdownConnection.INSTANCE),
                object("runs", "run-1", "{}"));

        assertThat(stub.client().runs().read("run-1").id()).isEqualTo("run-1");
    }

    @Test
    void theBreakerOpensRestsAndCloses() {
        TfeClient tfe = stub.client(builder -> builder.maxRetries(0).circuitBreaker(2, Duration.ofSeconds(30)));
        stub.reply(status(500), status(404), status(500), lostReply(), status(204), status(204));
        IntStream.range(0, 4).forEach(i -> assertThatThrownBy(tfe::ping).isNotInstanceOf(CircuitOpenException.class));

        assertThatThrownBy(tfe::ping).isInstanceOf(CircuitOpenException.class);
        assertThat(stub.requestCount()).isEqualTo(4);

        stub.advance(Duration.ofSeconds(31));
        tfe.ping();
        tfe.ping();
        assertThat(stub.requestCount()).isEqualTo(6);
    }

    @Test
    void interruptionEndsAWaitForAReply() throws Exception {
        TfeClient tfe = stub.client();
        stub.reply(new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE));
        CompletableFuture<TfeException> outcome = new CompletableFuture<>();
        AtomicBoolean stillInterrupted = new AtomicBoolean();
        Thread caller = new Thread(() -> {
            TfeException failure =
                    catchThrowableOfType(TfeException.class, () -> tfe.runs().apply("run-1"));
            stillInterrupted.set(Thread.interrupted());
            outcome.complete(failure);
        });
        caller.start();
        stub.take();

        caller.interrupt();

        assertThat(outcome.get()).hasMessageContaining("interrupted");
        assertThat(outcome.get().mayHaveTakenEffect()).isTrue();
        assertThat(stillInterrupted).isTrue();
    }

    @Test
    void closingFailsRequestsInFlightAndLaterOnes() throws Exception {
        TfeClient tfe = stub.client();
        stub.reply(new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE));
        CompletableFuture<Throwable> outcome = new CompletableFuture<>();
        new Thread(() -> outcome.complete(catchThrowable(tfe::ping))).start();
        stub.take();

        tfe.close();

        assertThat(outcome.get()).isInstanceOf(TransportException.class);
        assertThatThrownBy(tfe::ping).hasMessageContaining("closed");
    }

    @Test
    void aSilentServerTimesOut() {
        stub.reply(new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE));

        assertThatThrownBy(stub.client(builder -> builder.maxRetries(0).timeout(Duration.ofMillis(100)))::ping)
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("Timeout");
    }

    private static ApiRequest request(TfeClient tfe, String method) {
        return switch (method) {
            case "GET" -> tfe.api().get("/things");
            case "PATCH" -> tfe.api().patch("/things");
            case "PUT" -> tfe.api().put("/things");
            default -> tfe.api().delete("/things");
        };
    }
}
