package dev.waybill.kubernetes.internal.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.WaybillException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;

/** Serves the probes and the metrics. */
public final class Endpoint implements AutoCloseable {
    private final HttpServer server;

    public Endpoint(InetSocketAddress address, MeterRegistry meters, BooleanSupplier healthy) {
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new WaybillException(
                    "Cannot listen on %s: %s; choose another port".formatted(address, e.getMessage()), e);
        }
        for (String probe : new String[] {"/healthz", "/readyz"}) {
            server.createContext(probe, exchange -> {
                boolean ok = healthy.getAsBoolean();
                reply(
                        exchange,
                        ok ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
                        ok ? "ok\n" : "not watching\n");
            });
        }
        if (meters instanceof PrometheusMeterRegistry prometheus) {
            server.createContext(
                    "/metrics", exchange -> reply(exchange, HttpURLConnection.HTTP_OK, prometheus.scrape()));
        }
        server.start();
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
