package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The JSON API beside a Git server, with the same credentials and trust. It follows no redirect, repeats no request, and
 * keeps to the pauses that the server asks for. For one thread.
 */
public final class RestApi {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);
    private static final Duration UNSTATED_PAUSE = Duration.ofMinutes(1);
    private static final int MOST_REPLIES_KEPT = 1024;

    /**
     * How one kind of server likes to be called.
     *
     * @param wantsBearer it takes no password, so that of basic credentials is sent as a token
     */
    public record Manners(Map<String, String> headers, boolean wantsBearer, Duration betweenWrites) {}

    private record Tagged(String tag, Value body) {}

    private final String root;
    private final @Nullable Credentials embedded;
    private final Access access;
    private final Manners manners;
    private final Clock clock;
    private final Sleeper sleeper;

    /** A reply of "not modified" does not count against GitHub's limit. */
    private final Map<String, Tagged> replies = new HashMap<>();

    private @Nullable HttpClient client;
    private Instant nextCall = Instant.EPOCH;
    private Instant nextWrite = Instant.EPOCH;

    public RestApi(String root, GitUrl url, Access access, Manners manners, Clock clock, Sleeper sleeper) {
        this.root = root;
        this.embedded = url.embedded();
        this.access = access;
        this.manners = manners;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    /** Text as one segment of a path, or one value of a query. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public Value get(String path) {
        return call("GET", path, Map.of());
    }

    public Value call(String method, String path, Map<String, ?> body) {
        return callUnless(Set.of(), method, path, body).orElseThrow();
    }

    /** Empty if the status is one of {@code refusals}. Every other failure is a {@link GitException}. */
    public Optional<Value> callUnless(Set<Integer> refusals, String method, String path, Map<String, ?> body) {
        String failure = "Cannot " + method + " " + root + path + ": ";
        try {
            boolean reads = method.equals("GET");
            awaitTurn(failure, reads);
            Optional<String> authorization = authorization(failure);
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path));
            manners.headers().forEach(request::header);
            authorization.ifPresent(value -> request.header("Authorization", value));
            Tagged known = reads ? replies.get(path) : null;
            if (known != null) {
                request.header("If-None-Match", known.tag());
            }
            if (!reads) {
                request.header("Content-Type", "application/json")
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(
                                        Value.of(body).toJson()));
            }
            HttpResponse<String> reply = send(request.build());
            if (known != null && reply.statusCode() == 304) {
                return Optional.of(known.body());
            }
            if (reply.statusCode() / 100 == 2) {
                return Optional.of(read(failure, path, reply));
            }
            boolean throttled = noteLimit(reply);
            if (!throttled && refusals.contains(reply.statusCode())) {
                return Optional.empty();
            }
            throw refused(failure, reply, throttled, authorization);
        } catch (ExecutionException e) {
            Reason reason = Failures.reasonOf(e);
            throw reason.equals(Reason.OTHER)
                    ? API.gitException(Reason.UNAVAILABLE, failure + e.getCause() + ". Try again.", e)
                    : Failures.explain(failure, e);
        } catch (InterruptedException | TimeoutException e) {
            throw Failures.explain(failure, e);
        }
    }

    private HttpResponse<String> send(HttpRequest request)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (client == null) {
            HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
            Optional.ofNullable(access.trust()).ifPresent(builder::sslContext);
            client = builder.build();
        }
        CompletableFuture<HttpResponse<String>> reply = client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        try {
            return reply.get(access.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            reply.cancel(true);
        }
    }

    private Value read(String failure, String path, HttpResponse<String> reply) {
        Value body;
        try {
            body = reply.body().isBlank() ? Value.NULL : Json.parse(reply.body());
        } catch (InvalidInputException e) {
            throw API.gitException(
                    Reason.CONFIGURATION, failure + "the reply is not JSON. Check the API's address.", null);
        }
        if (reply.request().method().equals("GET")) {
            if (replies.size() == MOST_REPLIES_KEPT && !replies.containsKey(path)) {
                replies.remove(replies.keySet().iterator().next());
            }
            reply.headers().firstValue("ETag").ifPresent(tag -> replies.put(path, new Tagged(tag, body)));
        }
        return body;
    }

    private void awaitTurn(String failure, boolean reads) throws InterruptedException {
        Duration pause = Duration.between(clock.instant(), reads || nextCall.isAfter(nextWrite) ? nextCall : nextWrite);
        if (pause.compareTo(LONGEST_PAUSE) > 0) {
            throw API.gitException(
                    Reason.UNAVAILABLE, failure + "the rate limit is used up. Try again after " + nextCall + ".", null);
        }
        if (pause.compareTo(Duration.ZERO) > 0) {
            sleeper.sleep(pause);
        }
        nextCall = Instant.EPOCH;
        if (!reads) {
            nextWrite = clock.instant().plus(manners.betweenWrites());
        }
    }

    /** Whether the refusal is a rate limit's. */
    private boolean noteLimit(HttpResponse<String> reply) {
        if (reply.statusCode() != 403 && reply.statusCode() != 429) {
            return false;
        }
        Instant now = clock.instant();
        Optional<Instant> until = number(reply, "Retry-After")
                .map(now::plusSeconds)
                .or(() -> number(reply, "X-RateLimit-Remaining")
                        .filter(left -> left == 0)
                        .flatMap(none -> number(reply, "X-RateLimit-Reset"))
                        .map(Instant::ofEpochSecond))
                .or(() -> Optional.of(now.plus(UNSTATED_PAUSE))
                        .filter(later ->
                                reply.statusCode() == 429 || reply.body().contains("rate limit")));
        until.ifPresent(time -> nextCall = time);
        return until.isPresent();
    }

    private static Optional<Long> number(HttpResponse<String> reply, String header) {
        return reply.headers()
                .firstValue(header)
                .filter(text -> text.matches("[0-9]{1,11}"))
                .map(Long::valueOf);
    }

    private GitException refused(
            String failure, HttpResponse<String> reply, boolean throttled, Optional<String> authorization) {
        int status = reply.statusCode();
        // Two callers have raced to make the same thing, and the next attempt finds it.
        boolean duplicate = (status == 409 || status == 422) && reply.body().contains("already exists");
        Reason reason = duplicate ? Reason.UNAVAILABLE : HttpCall.Refusal.reasonOf(status, throttled);
        if (reason.equals(Reason.AUTHENTICATION)) {
            access.tokens().forget();
        }
        String words = authorization
                .map(value -> reply.body().replace(value.substring(value.indexOf(' ') + 1), "[secret]"))
                .orElse(reply.body());
        String remedy = reason.equals(Reason.UNAVAILABLE)
                ? "Try again."
                : "Check the kind of server, the API's address, and that the credentials may write pull requests.";
        return API.gitException(
                reason, failure + "HTTP " + status + " " + Text.quote(words.strip()) + ". " + remedy, null);
    }

    private Optional<String> authorization(String failure) throws InterruptedException {
        Credentials credentials = access.currentCredentials().orElse(embedded);
        if (credentials == null) {
            return Optional.empty();
        }
        String value;
        if (credentials instanceof AppInstallation app) {
            value = access.tokens().authorization(app, access).reveal();
        } else if (credentials instanceof Credentials.Header header) {
            value = header.value().reveal();
        } else {
            throw API.gitException(
                    Reason.CONFIGURATION,
                    failure + "an SSH key cannot open pull requests. Give a token to PullRequests.Builder.credentials.",
                    null);
        }
        if (!manners.wantsBearer() || !value.startsWith("Basic ")) {
            return Optional.of(value);
        }
        String[] pair = new String(Base64.getDecoder().decode(value.substring("Basic ".length())), UTF_8).split(":", 2);
        return Optional.of(Credentials.Header.bearer(Secret.of(pair[pair[1].isEmpty() ? 0 : 1]))
                .value()
                .reveal());
    }
}
