package dev.waybill.testkit.internal.tfe.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** An HTTP request, whether it came over the network or from the test itself. */
public final class Request {
    public static final String API = "/api/v2";

    private final String method;
    private final String rawPath;
    private final Map<String, String> query = new LinkedHashMap<>();
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;

    public Request(String method, URI target, Map<String, String> headers, byte[] body) {
        this.method = method;
        this.rawPath = target.getRawPath();
        this.headers.putAll(headers);
        this.body = body;
        for (String pair : Objects.toString(target.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                query.put(
                        URLDecoder.decode(parts[0], UTF_8), parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        }
    }

    public String method() {
        return method;
    }

    /** Still percent-encoded, and without the API's base. */
    public String path() {
        return isApi() ? rawPath.substring(API.length()) : rawPath;
    }

    public Map<String, String> query() {
        return Collections.unmodifiableMap(query);
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    public byte[] body() {
        return body;
    }

    /** Whether the method is this one or {@code *} is given, and the path fits the glob. */
    public boolean matches(String methodPattern, String pathPattern) {
        return (methodPattern.equals("*") || methodPattern.equalsIgnoreCase(method))
                && Glob.matches(pathPattern, path());
    }

    public boolean isApi() {
        return rawPath.startsWith(API + "/");
    }

    public String bearerToken() {
        return header("Authorization")
                .filter(value -> value.startsWith("Bearer "))
                .map(value -> value.substring("Bearer ".length()))
                .orElse("");
    }
}
