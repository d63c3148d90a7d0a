package dev.waybill.tfe;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Takes the secrets of one request out of text that a server or a library wrote about it. */
final class Redactor {
    private static final String MASK = "[secret]";

    /** Anything shorter is masked only as a whole word, or a secret of "a" would shred the message. */
    private static final int DISTINCTIVE = 6;

    private final Call call;
    private final Request request;

    Redactor(Call call, Request request) {
        this.call = call;
        this.request = request;
    }

    String apply(String text) {
        String masked = text;
        for (String secret : secrets()) {
            masked = secret.length() >= DISTINCTIVE
                    ? masked.replace(secret, MASK)
                    : masked.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", MASK);
        }
        return masked;
    }

    private List<String> secrets() {
        List<String> secrets = new ArrayList<>();
        for (Secret secret : call.secrets) {
            String quoted = Value.of(secret.reveal()).toJson();
            secrets.add(secret.reveal());
            secrets.add(quoted.substring(1, quoted.length() - 1));
        }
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
        // Longest first, since one secret may contain another.
        return secrets.stream()
                .filter(secret -> !secret.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }
}
