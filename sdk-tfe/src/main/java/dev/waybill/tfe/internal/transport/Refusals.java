package dev.waybill.tfe.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.ApiError;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.Request;

/** Turns a reply that is not a success into the exception for its kind. */
public final class Refusals {
    private static final int LONGEST_EXPLANATION = 2000;
    private static final int LONGEST_EXCERPT = 300;
    private static final Pattern MARKUP = Pattern.compile("(?is)<(script|style)\\b.*?(</\\1>|\\z)|<[^<>]*>");
    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}(\\.\\d+)?");

    private static final String NO_TOKEN =
            "No token goes to this URL, which may have expired. Read the object again for a fresh one.";

    private Refusals() {}

    static ResponseException of(ApiCall call, int status, Headers headers, String body, Request hop) {
        Redactor redactor = new Redactor(call, hop);
        List<ApiError> errors = errors(body, redactor);
        String explanation = errors.isEmpty()
                ? excerpt(redactor.apply(body))
                : shorten(
                        errors.stream().map(ApiError::toString).collect(Collectors.joining("; ")), LONGEST_EXPLANATION);
        boolean wantsToken = hop.header("Authorization") == null && (status == 401 || status == 403 || status == 404);
        Refusal refusal = new Refusal(
                call.operation(), status, errors, explanation, wantsToken ? Optional.of(NO_TOKEN) : Optional.empty());
        // From the unredacted body, since a secret can be any word.
        return Conflicts.recognise(call.route, body, refusal)
                .orElseGet(() -> Failures.get().refused(refusal, reset(headers)));
    }

    /** For a reply that claims success, or redirects, but cannot be used. */
    public static ResponseException unusable(ApiCall call, int status, String problem) {
        Refusal refusal = new Refusal(call.operation(), status, List.of(), problem, Optional.empty());
        ResponseException failure = Failures.get().refused(refusal, Duration.ZERO);
        if (call.writes() && status < 300) {
            Failures.get().markMayHaveTakenEffect(failure);
        }
        return failure;
    }

    /** The API's header holds the seconds to wait, with a fraction. A proxy may send the standard one. */
    private static Duration reset(Headers headers) {
        return Stream.of(headers.get("X-RateLimit-Reset"), headers.get("Retry-After"))
                .filter(seconds -> seconds != null && SECONDS.matcher(seconds).matches())
                .map(seconds -> Duration.ofMillis((long) Math.ceil(Double.parseDouble(seconds) * 1000)))
                .findFirst()
                .orElse(Duration.ofSeconds(1));
    }

    private static List<ApiError> errors(String body, Redactor redactor) {
        Value document;
        try {
            document = Json.parse(body);
        } catch (InvalidInputException notJson) {
            return List.of();
        }
        return document.find("errors").map(all -> all.isList() ? all.asList() : List.of(all)).orElse(List.of()).stream()
                .map(error -> error(error.isMap() ? error : Value.emptyMap().with("detail", error), redactor))
                .filter(error -> !error.toString().isEmpty())
                .toList();
    }

    private static ApiError error(Value sent, Redactor redactor) {
        Value kept = Value.emptyMap();
        for (String key : List.of("status", "code", "title", "detail", "source.pointer", "source.parameter")) {
            Optional<Value> part = sent.find(key);
            if (part.isPresent()) {
                Value text = part.get();
                kept = kept.with(key, redactor.apply(text.isString() ? text.asString() : text.toJson()));
            }
        }
        return Failures.get().error(kept);
    }

    private static String excerpt(String body) {
        String words =
                MARKUP.matcher(body).replaceAll(" ").replaceAll("\\s+", " ").strip();
        return words.isEmpty() ? "no explanation was sent" : shorten(words, LONGEST_EXCERPT);
    }

    private static String shorten(String text, int length) {
        String line = Text.oneLine(text.length() > length ? text.substring(0, length) + " [cut]" : text);
        return line.endsWith(".") ? line.substring(0, line.length() - 1) : line;
    }
}
