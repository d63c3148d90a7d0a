package dev.waybill.testkit.internal.tfe.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** An HTTP response. A JSON body stays a tree until it is sent, so that writing it needs no lock. */
public final class Reply {
    public static final String JSON_API = "application/vnd.api+json";

    public final int status;
    public final Map<String, String> headers = new LinkedHashMap<>();
    public final Value document;
    private final byte[] bytes;

    private Reply(int status, Value document, byte[] bytes) {
        this.status = status;
        this.document = document;
        this.bytes = bytes;
    }

    public static Reply empty(int status) {
        return new Reply(status, Value.NULL, new byte[0]);
    }

    public static Reply document(int status, Object document) {
        return new Reply(status, Value.of(document), new byte[0]).header("Content-Type", JSON_API);
    }

    public static Reply json(Object document) {
        return document(200, document).header("Content-Type", "application/json");
    }

    public static Reply bytes(int status, String contentType, byte[] bytes) {
        return new Reply(status, Value.NULL, bytes).header("Content-Type", contentType);
    }

    public static Reply redirect(int status, String url) {
        return empty(status).header("Location", url);
    }

    public Reply header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public byte[] body() {
        return document.isNull() ? bytes : document.toJson().getBytes(UTF_8);
    }
}
