package dev.waybill.testkit.internal.tfe.server;

import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.http.LoopbackServer;
import dev.waybill.testkit.internal.tfe.execution.Job;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.execution.Terraform;
import dev.waybill.testkit.internal.tfe.frame.Exchange;
import dev.waybill.testkit.internal.tfe.frame.FaultRule;
import dev.waybill.testkit.internal.tfe.frame.Faults;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.model.Settings;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Organizations;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.jspecify.annotations.Nullable;

/** The network side of the fake: listens, records requests, and lets faults strike. */
public final class Server implements AutoCloseable {
    private static final int MAX_RECORDED = 100_000;
    private static final int MAX_BODY_BYTES = 256 << 20;

    private final @Nullable HeldCertificate certificate;
    private final LoopbackServer http;
    private final World world;
    private final Api api;
    private final Faults faults = new Faults();
    private final Deque<Exchange> recorded = new ArrayDeque<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    public Server(Settings settings, Function<Job, Script> defaultScript) {
        Organizations.checkFirstName(settings.organization());
        Path binary = settings.terraform();
        Terraform terraform = binary == null ? null : new Terraform(binary, settings.environment());
        certificate = settings.tls() ? selfSigned() : null;
        http = listen(settings.port(), certificate);
        world = new World(settings, http.address());
        api = new Api(world, terraform, defaultScript);
        http.start(world.workers, this::serve);
    }

    public URI address() {
        return world.address;
    }

    public Optional<String> certificate() {
        return Optional.ofNullable(certificate).map(HeldCertificate::certificatePem);
    }

    public Backstage backstage() {
        return new Backstage(world, api);
    }

    public void inject(FaultRule rule) {
        faults.add(rule);
    }

    public void clearFaults() {
        faults.clear();
    }

    public synchronized List<Exchange> requests() {
        return List.copyOf(recorded);
    }

    public synchronized void clearRequests() {
        recorded.clear();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            http.close();
            api.close();
        }
    }

    private static HeldCertificate selfSigned() {
        // Clients check validity on the real clock, whatever the server's says.
        Instant now = Instant.now();
        return new HeldCertificate.Builder()
                .commonName("Waybill FakeTfe")
                .addSubjectAlternativeName("localhost")
                .addSubjectAlternativeName("127.0.0.1")
                .certificateAuthority(0)
                .validityInterval(
                        now.minus(Duration.ofDays(1)).toEpochMilli(),
                        now.plus(Duration.ofDays(365)).toEpochMilli())
                .build();
    }

    private static LoopbackServer listen(int port, @Nullable HeldCertificate certificate) {
        try {
            return new LoopbackServer(
                    port,
                    certificate == null
                            ? null
                            : new HandshakeCertificates.Builder()
                                    .heldCertificate(certificate)
                                    .build()
                                    .sslContext());
        } catch (IOException e) {
            throw new WaybillException(
                    "FakeTfe cannot listen on 127.0.0.1:" + port + ": " + e.getMessage()
                            + ". Choose another port, or 0 for a free one.",
                    e);
        }
    }

    private ClassicHttpResponse serve(ClassicHttpRequest received) throws IOException {
        Instant arrival = world.timeline.instant();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        received.headerIterator().forEachRemaining(header -> headers.putIfAbsent(header.getName(), header.getValue()));
        byte[] body = LoopbackServer.body(received, MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            return response(Refusal.of(413, "payload too large", "FakeTfe takes at most 256 MiB")
                    .reply());
        }
        Request request;
        try {
            request = new Request(received.getMethod(), new URI(received.getPath()), headers, body);
        } catch (URISyntaxException e) {
            return response(Refusal.badRequest("The path is malformed: " + e.getReason())
                    .reply());
        }
        FaultRule fault = faults.strike(request).orElse(null);
        Optional<Reply> reply = fault == null || fault.acts() ? Optional.of(api.serve(request)) : Optional.empty();
        if (fault != null) {
            reply = fault.effect().apply(reply);
        }
        remember(new Exchange(request, reply.map(sent -> sent.status).orElse(0), arrival));
        if (fault != null) {
            holdBack(fault.effect().holdBack());
        }
        return response(reply.orElseThrow(() -> new IOException("Dropped by an injected fault")));
    }

    private synchronized void remember(Exchange exchange) {
        if (recorded.size() == MAX_RECORDED) {
            recorded.removeFirst();
        }
        recorded.addLast(exchange);
    }

    private static void holdBack(Duration delay) throws IOException {
        try {
            TimeUnit.NANOSECONDS.sleep(delay.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The server is closing", e);
        }
    }

    private static ClassicHttpResponse response(Reply reply) {
        ClassicHttpResponse response = new BasicClassicHttpResponse(reply.status);
        reply.headers.forEach(response::setHeader);
        response.setEntity(new ByteArrayEntity(reply.body(), null));
        return response;
    }
}
