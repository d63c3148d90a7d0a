package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.Headers;

/** A successful reply, read to its end. Immutable. */
public final class ApiResponse {
    private final Call call;
    private final int status;
    private final Headers headers;
    private final byte[] body;

    ApiResponse(Call call, int status, Headers headers, byte[] body) {
        this.call = call;
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** Returns the HTTP status of the last reply, after any redirects. */
    public int status() {
        return status;
    }

    /** Returns the last value of a header, whatever the case of its name. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    /** Returns a copy of the body. */
    public byte[] bytes() {
        return body.clone();
    }

    /** Returns the body as UTF-8. */
    public String text() {
        return new String(body, StandardCharsets.UTF_8);
    }

    /**
     * Parses the body, which gives {@link Value#NULL} if it is empty.
     *
     * @throws ResponseException if it is not JSON
     */
    public Value json() {
        try {
            return body.length == 0 ? Value.NULL : Json.parse(body);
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
                call, status, cause + ". Check the address, and that no proxy or sign-in page answers for the server");
    }

    @Override
    public String toString() {
        return call.operation() + ": " + status;
    }
}
