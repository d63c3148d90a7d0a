package dev.waybill.testkit.internal.tfe.frame;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A number of requests for each user in a window that opens with the user's first request. */
public final class RateLimit {
    private final int limit;
    private final Duration length;
    private final Map<String, Window> windows = new HashMap<>();

    public RateLimit(int limit, Duration length) {
        this.limit = limit;
        this.length = length;
    }

    public boolean isSet() {
        return limit > 0;
    }

    /** Answers through {@code handler}, or with 429 if the user is over the limit. */
    public Reply guard(String user, Instant now, Supplier<Reply> handler) {
        if (!isSet()) {
            return handler.get();
        }
        Window window = count(user, now);
        Duration reset = Duration.between(now, window.end());
        Reply reply = window.used() > limit ? refusal(reset) : handler.get();
        return reply.header("X-RateLimit-Limit", String.valueOf(limit))
                .header("X-RateLimit-Remaining", String.valueOf(Math.max(0, limit - window.used())))
                .header("X-RateLimit-Reset", seconds(reset));
    }

    static Reply refusal(Duration reset) {
        // Unlike every other error, the documented one has a numeric status.
        Object error = object(
                "detail", "You have exceeded the API's rate limit.", "status", 429, "title", "Too many requests");
        return Reply.document(429, Map.of("errors", List.of(error))).header("X-RateLimit-Reset", seconds(reset));
    }

    private synchronized Window count(String user, Instant now) {
        Window last = windows.get(user);
        Window next = last == null || !now.isBefore(last.end())
                ? new Window(now.plus(length), 1)
                : new Window(last.end(), last.used() + 1);
        windows.put(user, next);
        return next;
    }

    /** Rounded up, so that a client that waits exactly this long is let in. */
    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.plusNanos(999_999).toMillis(), 3).toPlainString();
    }

    private record Window(Instant end, int used) {}
}
