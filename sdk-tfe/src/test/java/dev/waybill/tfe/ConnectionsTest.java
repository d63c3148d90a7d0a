package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.testkit.Fault;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest extends RunTestBase {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCreationSucceedsOnceAfterIdleConnectionsWereDropped(boolean inSilence) throws IOException {
        try (Relay relay = new Relay(fake.address());
                TfeClient client = through(relay).build()) {
            create(client, "first");
            client.workspaces().read(workspace);
            if (inSilence) {
                relay.forgetConnections();
            } else {
                relay.closeConnections();
            }

            create(client, "second");
        }

        assertThat(fake.requests("POST", "/organizations/*/workspaces")).hasSize(2);
    }

    @Test
    void aClosedIdleConnectionCostsAReadNoRetry() throws Exception {
        try (Relay relay = new Relay(fake.address());
                TfeClient client = through(relay).build()) {
            client.workspaces().read(workspace);
            relay.closeConnections();
            Thread.sleep(150);

            assertThat(client.workspaces().read(workspace).name()).isEqualTo("app");
        }
    }

    @Test
    void aPoolFullOfDeadConnectionsCostsOneRetry() throws Exception {
        try (Relay relay = new Relay(fake.address());
                TfeClient client = through(relay).maxRetries(1).build()) {
            List<InputStream> held = Stream.generate(() -> client.api().get("/workspaces/{}", workspace).stream()
                            .orElseThrow())
                    .limit(4)
                    .toList();
            for (InputStream reply : held) {
                reply.readAllBytes();
                reply.close();
            }
            relay.forgetConnections();

            assertThat(client.workspaces().read(workspace).name()).isEqualTo("app");
        }
    }

    @Test
    void anInterruptionEndsAStalledDownload() throws Exception {
        stub.reply(StubApi.status(200).body("half").setHeader("Content-Length", 1000));
        TfeClient client = stub.client(settings -> settings.timeout(Duration.ofHours(1)));
        try (InputStream download = client.api().get("/state").stream().orElseThrow()) {
            download.readNBytes(4);
            CompletableFuture<String> end = new CompletableFuture<>();
            Thread reading = new Thread(() -> {
                Throwable failure = catchThrowable(download::read);
                end.complete(failure.getMessage() + " " + Thread.currentThread().isInterrupted());
            });
            reading.start();
            while (reading.isAlive()
                    && Stream.of(reading.getStackTrace())
                            .noneMatch(frame -> frame.getClassName().contains("SocketImpl"))) {
                Thread.sleep(5);
            }

            reading.interrupt();

            assertThat(end.get(1, TimeUnit.MINUTES)).endsWith("was interrupted. true");
        }
    }

    @Test
    void aServerThatNeverAnswersDoesNotHoldAFollowerPastItsDeadline() {
        stub.reply(9, StubApi.status(200).onResponseStart(SocketEffect.Stall.INSTANCE));
        TfeClient client =
                stub.client(settings -> settings.timeout(Duration.ofHours(1)).clock(Clock.systemUTC()));
        RunFollower follower =
                RunFollower.builder(client).timeout(Duration.ofMillis(100)).build();

        failureOf(() -> follower.follow("run-1"), RunException.Reason.TIMED_OUT);

        assertThat(stub.requestCount()).isEqualTo(1);
    }

    /** A proxy that speaks HTTP/1.0 ends a reply by closing the connection, and a cut looks just the same. */
    @Test
    void aReplyWithoutALengthThatIsCutShortIsALostOne() {
        MockResponse.Builder cut = StubApi.status(200)
                .body("{\"data\":{\"type\":\"workspaces\",\"id\":\"ws-1\",\"attri")
                .removeHeader("Content-Length")
                .setHeader("Content-Type", "application/vnd.api+json")
                .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE);
        stub.reply(cut, StubApi.object("workspaces", "ws-1", "{'name':'app'}"), cut);
        TfeClient client = stub.client();

        assertThat(client.workspaces().read("ws-1").name()).isEqualTo("app");
        assertThat(catchThrowable(() -> client.runs().create("ws-1")))
                .isInstanceOfSatisfying(
                        TransportException.class,
                        lost -> assertThat(lost.mayHaveTakenEffect()).isTrue());
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 522})
    void aProxysOwnStatusPassesLikeAnyOutage(int status) {
        fake.inject(Fault.proxyError(status).on("GET", "/workspaces/*"));
        assertThat(tfe.workspaces().read(workspace).name()).isEqualTo("app");

        fake.inject(Fault.proxyError(status).afterActing().on("POST", "/runs"));
        fake.inject(Fault.proxyError(status).on("GET", "/runs/*").times(6));

        assertThat(unit().build().run(APPLY).succeeded()).isTrue();
        assertThat(runStatuses()).containsExactly("applied");
    }

    private TfeClient.Builder through(Relay relay) {
        return TfeClient.builder()
                .address(relay.address())
                .token(fake.token())
                .maxRetries(0)
                .sleeper(pause -> {});
    }

    private void create(TfeClient client, String name) {
        client.workspaces()
                .create(
                        fake.organization(),
                        WorkspaceOptions.builder().name(name).build());
    }
}
