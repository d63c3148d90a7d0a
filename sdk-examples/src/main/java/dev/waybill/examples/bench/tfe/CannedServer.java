package dev.waybill.examples.bench.tfe;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Serves a long list and a large state at next to no cost, so that the time measured is the client's. Every page holds
 * the same hundred workspaces, as the fake server renders them.
 */
final class CannedServer implements AutoCloseable {
    static final Secret TOKEN = Secret.of("any");
    static final String LIST = "/api/v2/organizations/acme/workspaces";
    static final String STATE = "/api/state-versions/sv-1/hosted_state";
    static final int PAGE_SIZE = 100;
    static final int MEBIBYTE = 1 << 20;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    CannedServer(int workspaces, int stateMebibytes) throws IOException {
        byte[] data = bytes("{\"data\":" + renderWorkspaces().toJson());
        byte[] mebibyte = new byte[MEBIBYTE];
        new Random(1).nextBytes(mebibyte);
        Value version =
                Value.emptyMap().with("data.id", "sv-1").with("data.attributes.hosted-state-download-url", STATE);

        server.createContext(
                LIST, exchange -> reply(exchange, List.of(data, pagination(exchange, workspaces / PAGE_SIZE))));
        server.createContext(
                "/api/v2/state-versions/sv-1", exchange -> reply(exchange, List.of(bytes(version.toJson()))));
        server.createContext(STATE, exchange -> reply(exchange, Collections.nCopies(stateMebibytes, mebibyte)));
        server.start();
    }

    static String pagePath(int number) {
        return LIST + "?page%5Bsize%5D=" + PAGE_SIZE + "&page%5Bnumber%5D=" + number;
    }

    URI address() {
        return URI.create("http://localhost:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static Value renderWorkspaces() {
        try (FakeTfe fake = FakeTfe.start()) {
            IntStream.range(0, PAGE_SIZE).forEach(i -> fake.createWorkspace("workspace-" + i));
            return fake.read("/organizations/acme/workspaces?page%5Bsize%5D=" + PAGE_SIZE)
                    .get("data");
        }
    }

    private static byte[] pagination(HttpExchange exchange, int pages) {
        String query = exchange.getRequestURI().getQuery();
        int page = Integer.parseInt(query.replaceAll(".*page\\[number]=(\\d+).*", "$1"));
        return bytes(",\"meta\":{\"pagination\":{\"current-page\":" + page + ",\"next-page\":"
                + (page < pages ? String.valueOf(page + 1) : "null") + "}}}");
    }

    private static void reply(HttpExchange exchange, List<byte[]> parts) throws IOException {
        exchange.sendResponseHeaders(
                200, parts.stream().mapToLong(part -> part.length).sum());
        try (OutputStream body = exchange.getResponseBody()) {
            for (byte[] part : parts) {
                body.write(part);
            }
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
