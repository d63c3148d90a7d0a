package dev.waybill.tfe.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.FormBody;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/**
 * A request body. It can be written many times but claims otherwise, which stops OkHttp from sending a request again
 * of its own accord, as it would after a 503 with {@code Retry-After: 0}.
 */
public final class Payload extends RequestBody {
    static final String JSON_API = "application/vnd.api+json";

    private static final MediaType JSON = MediaType.get(JSON_API);
    private static final MediaType OCTETS = MediaType.get("application/octet-stream");

    private final RequestBody content;

    private Payload(RequestBody content) {
        this.content = content;
    }

    /** The server wants the API's content type on every write, even one with no body. */
    static Payload empty() {
        return new Payload(RequestBody.create(new byte[0], JSON));
    }

    public static Payload json(Value document) {
        // As bytes: for a string OkHttp would add a charset, which JSON:API forbids.
        return new Payload(RequestBody.create(document.toJson().getBytes(StandardCharsets.UTF_8), JSON));
    }

    public static Payload form(Map<String, String> fields) {
        FormBody.Builder form = new FormBody.Builder();
        new TreeMap<>(fields).forEach(form::add);
        return new Payload(form.build());
    }

    public static Payload bytes(byte[] bytes) {
        return new Payload(RequestBody.create(bytes, OCTETS));
    }

    public static Payload file(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new InvalidInputException("Cannot upload " + file + ": it is not a readable file. Check the path.");
        }
        return new Payload(RequestBody.create(file.toFile(), OCTETS));
    }

    @Override
    public @Nullable MediaType contentType() {
        return content.contentType();
    }

    @Override
    public long contentLength() throws IOException {
        return content.contentLength();
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
        content.writeTo(sink);
    }

    @Override
    public boolean isOneShot() {
        return true;
    }
}
