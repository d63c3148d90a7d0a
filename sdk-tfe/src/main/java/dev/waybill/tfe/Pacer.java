package dev.waybill.tfe;

import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Spaces requests so that no window holds more than the limit, wherever the server happens to start its windows.
 *
 * <p>A limiter that handed out all 30 permits each second could put 60 into one of the server's seconds. So permits
 * come in small bursts, and a window is cut into one period fewer than it may hold bursts: however it lies, it touches
 * no more periods than that. At 30 a second this is one request every 1/29 s.
 *
 * <p>It assumes the documented limit until the server announces another, or answers with none.
 */
final class Pacer {
    static final int UNLIMITED = Integer.MAX_VALUE;

    private final Duration window;
    private final int ceiling;
    private final Clock clock;

    private int limit;
    private boolean announced;
    private @Nullable RateLimiter limiter;
    private Instant pausedUntil = Instant.MIN;

    Pacer(int documented, Duration window, int ceiling, Clock clock) {
        this.window = window;
        this.ceiling = ceiling;
        this.clock = clock;
        adopt(documented);
    }

    /** Takes the next free turn, and returns how long until it comes. */
    synchronized Duration reserve() {
        return Duration.ofNanos(limiter == null ? 0 : limiter.reservePermission());
    }

    synchronized Duration remainingPause() {
        Instant now = clock.instant();
        return pausedUntil.isAfter(now) ? Duration.between(now, pausedUntil) : Duration.ZERO;
    }

    synchronized void pause(Duration duration) {
        if (duration.compareTo(remainingPause()) > 0) {
            pausedUntil = clock.instant().plus(duration);
        }
    }

    synchronized void announce(int serverLimit) {
        announced = true;
        adopt(serverLimit);
    }

    /** A server that has announced a limit once keeps it, though some replies lack the header. */
    synchronized void announceNone() {
        if (!announced) {
            adopt(UNLIMITED);
        }
    }

    private void adopt(int serverLimit) {
        int wanted = Math.min(serverLimit, ceiling);
        if (wanted != limit) {
            limit = wanted;
            limiter = wanted == UNLIMITED ? null : limiterFor(wanted);
        }
    }

    private RateLimiter limiterFor(int perWindow) {
        // Over a minute a larger burst is worth its cost: a list of a few pages then needs no pause.
        int burst = Math.max(1, perWindow / (window.toSeconds() > 1 ? 6 : 30));
        return RateLimiter.of(
                "tfe",
                RateLimiterConfig.custom()
                        .limitForPeriod(burst)
                        .limitRefreshPeriod(window.dividedBy(Math.max(1, perWindow / burst - 1)))
                        .timeoutDuration(Duration.ofNanos(Long.MAX_VALUE))
                        .build());
    }
}
