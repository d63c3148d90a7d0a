package dev.waybill.testkit.internal.tfe;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The network side of the fake: listens, records requests, and lets faults strike. */
public final class Server implements AutoCloseable {
    private static final int MAX_RECORDED = 100_000;
    private static final int MAX_BODY_BYTES = 256 << 20;

    static {
        // The JDK's server writes headers and body apart, which costs 40 ms a reply under Nagle's algorithm.
        // It has no other switch than this property, read when the process starts its first server.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    }

    private final @Nullable Certificate certificate;
    private final HttpServer http;
    private final World world;
    private final Api api;
    private final Faults faults = new Faults();
    private final Deque<Exchange> recorded = new ArrayDeque<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    public Server(Settings settings) {
        Organizations.checkFirstName(settings.organization());
        Path binary = settings.terraform();
        Terraform terraform = binary == null ? null : new Terraform(binary, settings.environment());
        certificate = settings.tls() ? Certificate.selfSigned() : null;
        http = listen(settings.port(), certificate);
        String scheme = settings.tls() ? "https" : "http";
        world = new World(
                settings,
                URI.create(scheme + "://127.0.0.1:" + http.getAddress().getPort()));
        api = new Api(world, terraform);
        http.setExecutor(world.workers);
        http.createContext("/", this::serve);
        http.start();
    }

    public URI address() {
        return world.address;
    }

    public Optional<String> certificate() {
        return Optional.ofNullable(certificate).map(Certificate::pem);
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
            http.stop(0);
            api.close();
        }
    }

    private static HttpServer listen(int port, @Nullable Certificate certificate) {
        int backlog = 1024;
        try {
            InetSocketAddress address =
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
            if (certificate == null) {
                return HttpServer.create(address, backlog);
            }
            HttpsServer https = HttpsServer.create(address, backlog);
            https.setHttpsConfigurator(new HttpsConfigurator(certificate.context()));
            return https;
        } catch (IOException e) {
            throw new WaybillException(
                    "FakeTfe cannot listen on 127.0.0.1:" + port + ": " + e.getMessage()
                            + ". Choose another port, or 0 for a free one.",
                    e);
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        Instant arrival = world.timeline.instant();
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            send(
                    exchange,
                    Refusal.of(413, "payload too large", "FakeTfe takes at most 256 MiB")
                            .reply());
            return;
        }
        Request request = new Request(exchange.getRequestMethod(), exchange.getRequestURI(), headers, body);

        FaultRule fault = faults.strike(request).orElse(null);
        Optional<Reply> reply = fault == null || fault.acts() ? Optional.of(api.serve(request)) : Optional.empty();
        if (fault != null) {
            reply = fault.effect().apply(reply);
        }
        remember(new Exchange(request, reply.map(sent -> sent.status).orElse(0), arrival));
        if (fault != null) {
            holdBack(fault.effect().holdBack());
        }
        // The JDK's server closes the connection of a handler that throws.
        send(exchange, reply.orElseThrow(() -> new IOException("Dropped by an injected fault")));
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

    private static void send(HttpExchange exchange, Reply reply) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : reply.body();
            reply.headers.forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status, body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
