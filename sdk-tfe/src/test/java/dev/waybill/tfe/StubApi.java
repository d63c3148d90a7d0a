package dev.waybill.tfe;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server that gives scripted replies, and clients of it whose time passes only when they sleep. */
public final class StubApi implements AfterEachCallback {
    public static final String TOKEN = "stub.atlasv1.token";

    private final MockWebServer server = new MockWebServer();
    private final List<TfeClient> clients = new ArrayList<>();
    private final List<Duration> sleeps = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);

    public StubApi() {
        this(server -> {});
    }

    public StubApi(Consumer<MockWebServer> setUp) {
        setUp.accept(server);
        try {
            server.start(InetAddress.getLoopbackAddress(), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Reads JSON that is written with single quotes. */
    public static Value json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    public static MockResponse.Builder object(String type, String id, String attributes) {
        return document("{'data':{'type':'%s','id':'%s','attributes':%s}}".formatted(type, id, attributes));
    }

    public static MockResponse.Builder document(String document) {
        return status(200).body(json(document).toJson());
    }

    /** A page of objects with these ids, and further members of the document. */
    public static MockResponse.Builder page(String members, String... ids) {
        String data =
                Stream.of(ids).map("{'type':'things','id':'%s'}"::formatted).collect(Collectors.joining(","));
        return document("{'data':[" + data + "]" + (members.isEmpty() ? "" : "," + members) + "}");
    }

    public static MockResponse.Builder status(int status) {
        return new MockResponse.Builder().code(status);
    }

    public static MockResponse.Builder refusal(int status, String detail) {
        return status(status)
                .body(Value.of(Map.of("errors", List.of(Map.of("detail", detail))))
                        .toJson());
    }

    /** The server reads the request and hangs up. */
    public static MockResponse.Builder lostReply() {
        return new MockResponse.Builder().onResponseStart(SocketEffect.ShutdownConnection.INSTANCE);
    }

    public void reply(MockResponse.Builder... replies) {
        Stream.of(replies).forEach(reply -> server.enqueue(reply.build()));
    }

    public void reply(int times, MockResponse.Builder reply) {
        IntStream.range(0, times).forEach(i -> reply(reply));
    }

    public String url(String path) {
        return server.url(path).toString();
    }

    public TfeClient client() {
        return client(builder -> {});
    }

    public TfeClient client(Consumer<TfeClient.Builder> settings) {
        TfeClient.Builder builder = TfeClient.builder()
                .environment(Map.of())
                .address(URI.create(url("/api/v2")))
                .token(Secret.of(TOKEN))
                .clock(new SleepersClock())
                .sleeper(duration -> {
                    sleeps.add(duration);
                    advance(duration);
                });
        settings.accept(builder);
        clients.add(builder.build());
        return clients.get(clients.size() - 1);
    }

    public void advance(Duration duration) {
        now.updateAndGet(time -> time.plus(duration));
    }

    public Duration elapsed() {
        return Duration.between(Instant.EPOCH, now.get());
    }

    /** The waits for a retry or a poll, which are longer than any turn under a limit of 30 a second. */
    public List<Duration> waits() {
        return sleeps.stream().filter(sleep -> sleep.toMillis() >= 100).toList();
    }

    public int requestCount() {
        return server.getRequestCount();
    }

    public RecordedRequest take() {
        try {
            return Objects.requireNonNull(server.takeRequest(1, TimeUnit.MINUTES), "no request came");
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    /** The next request's method and target, less the API's prefix and with brackets unescaped. */
    public String takeLine() {
        RecordedRequest request = take();
        return request.getMethod() + " "
                + request.getTarget().replace("/api/v2", "").replace("%5B", "[").replace("%5D", "]");
    }

    public Value takeBody() {
        return Json.parse(take().getBody().toByteArray());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        clients.forEach(TfeClient::close);
        server.close();
    }

    private final class SleepersClock extends Clock {
        @Override
        public Instant instant() {
            return now.get();
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
