package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** An HTTP server on a free loopback port. */
final class LoopbackServer implements AutoCloseable {
    private final HttpServer server;

    LoopbackServer(HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                handler.handle(exchange);
            }
        });
        server.start();
    }

    /** Refuses every request by quoting its address, credentials and body, as a careless proxy does. */
    static LoopbackServer echoing(int status) throws IOException {
        return new LoopbackServer(exchange -> {
            String request = "Echo of " + exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            byte[] reply = Value.of(Map.of("errors", List.of(Map.of("title", "refused", "detail", request))))
                    .toJson()
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.api+json");
            exchange.sendResponseHeaders(status, reply.length);
            exchange.getResponseBody().write(reply);
        });
    }

    /** Closes every connection with no reply. */
    static LoopbackServer hangingUp() throws IOException {
        return new LoopbackServer(exchange -> {});
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
