package dev.waybill.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Exchange;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** One request that a {@link FakeTfe} received, and the status it answered. Immutable. */
public final class RecordedRequest {
    private final Exchange exchange;

    RecordedRequest(Exchange exchange) {
        this.exchange = exchange;
    }

    /** In upper case. */
    public String method() {
        return exchange.request().method();
    }

    /** As sent, without the query or a leading {@code /api/v2}. Signed URLs start with {@code /_archivist/}. */
    public String path() {
        return exchange.request().path();
    }

    /** The decoded query parameters in the order sent; of a repeated one, the last. */
    public Map<String, String> query() {
        return exchange.request().query();
    }

    /** The first value of a header, whatever the case of its name. */
    public Optional<String> header(String name) {
        return exchange.request().header(name);
    }

    /** The body as UTF-8; empty if there was none. */
    public String body() {
        return new String(exchange.request().body(), UTF_8);
    }

    /** The body as JSON, or {@link Value#NULL} if there was none. Fails if it is something else. */
    public Value json() {
        byte[] body = exchange.request().body();
        return body.length == 0 ? Value.NULL : Json.parse(body);
    }

    /** The answer's status, or 0 if a fault dropped the connection. */
    public int status() {
        return exchange.status();
    }

    /** When it arrived, on the server's clock. */
    public Instant time() {
        return exchange.time();
    }

    /** Method, path and status; never a header or the body. */
    @Override
    public String toString() {
        return method() + " " + path() + " -> " + status();
    }
}
