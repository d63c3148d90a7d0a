package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.tfe.internal.transport.Refusals;
import dev.waybill.tfe.internal.transport.Reply;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Function;

/** A successful reply, read to its end. Immutable. */
public final class ApiResponse {
    private final Reply reply;

    ApiResponse(Reply reply) {
        this.reply = reply;
    }

    /** Returns the HTTP status of the last reply, after any redirects. */
    public int status() {
        return reply.status();
    }

    /** Returns the last value of a header, whatever the case of its name. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(reply.headers().get(name));
    }

    /** Returns a copy of the body. */
    public byte[] bytes() {
        return reply.body().clone();
    }

    /** Returns the body as UTF-8. */
    public String text() {
        return new String(reply.body(), StandardCharsets.UTF_8);
    }

    /**
     * Parses the body, which gives {@link Value#NULL} if it is empty.
     *
     * @throws ResponseException if it is not JSON
     */
    public Value json() {
        try {
            return reply.body().length == 0 ? Value.NULL : Json.parse(reply.body());
        } catch (InvalidInputException malformed) {
            // Neither the parser's message nor the body is passed on: half a good reply can hold secrets.
            throw unusable("the body is not JSON but " + header("Content-Type").orElse("of no stated type"));
        }
    }

    <T> T decode(Function<Value, T> decoder) {
        Value json = json();
        try {
            return decoder.apply(json);
        } catch (InvalidInputException unexpected) {
            throw unusable(String.valueOf(unexpected.getMessage()));
        }
    }

    private ResponseException unusable(String cause) {
        return Refusals.unusable(
                reply.call(),
                status(),
                cause + ". Check the address, and that no proxy or sign-in page answers for the server");
    }

    @Override
    public String toString() {
        return reply.call().operation() + ": " + status();
    }
}
