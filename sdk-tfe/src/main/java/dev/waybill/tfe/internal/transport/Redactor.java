package dev.waybill.tfe.internal.transport;

import dev.waybill.core.internal.Masker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Takes the secrets of one request out of text that a server or a library wrote about it. */
record Redactor(ApiCall call, Request request) {
    /** A shorter part of a signed URL, such as "v1", is no secret. */
    private static final int DISTINCTIVE = 6;

    String apply(String text) {
        return new Masker(secrets()).mask(text);
    }

    private List<String> secrets() {
        List<String> secrets = new ArrayList<>();
        call.secrets.forEach(secret -> secrets.add(secret.reveal()));
        request.headers("Authorization").forEach(header -> secrets.add(header.substring("Bearer ".length())));
        HttpUrl url = request.url();
        if (call.isLink() || !url.equals(call.url())) {
            String query = Objects.requireNonNullElse(url.encodedQuery(), "") + "&"
                    + Objects.requireNonNullElse(url.query(), "");
            Stream.of(
                            url.encodedPathSegments().stream(),
                            url.pathSegments().stream(),
                            Arrays.stream(query.split("&")).map(pair -> pair.substring(pair.indexOf('=') + 1)))
                    .flatMap(parts -> parts)
                    .filter(part -> part.length() >= DISTINCTIVE)
                    .forEach(secrets::add);
        }
        return secrets;
    }
}
