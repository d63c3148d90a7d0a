package dev.waybill.tfe.internal.transport;

import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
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
    private final int bursts;
    private final int ceiling;
    private final Clock clock;

    private int limit;
    private boolean announced;
    private @Nullable Turns turns;
    private Instant pausedUntil = Instant.MIN;

    /** Fewer bursts to a window mean fewer waits for a light user, and a lower rate for a heavy one. */
    Pacer(int documented, Duration window, int bursts, int ceiling, Clock clock) {
        this.bursts = bursts;
        this.window = window;
        this.ceiling = ceiling;
        this.clock = clock;
        adopt(documented);
    }

    /** Takes the next free turn and returns how long until it comes, or takes none if it is too far off. */
    synchronized Optional<Duration> reserve(Duration patience) {
        if (turns == null) {
            return Optional.of(Duration.ZERO);
        }
        Optional<Duration> wait = turns.reserve(patience);
        if (wait.isPresent() && wait.get().plus(turns.period).isNegative()) {
            turns = new Turns(limit);
            return turns.reserve(patience);
        }
        return wait;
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
            turns = wanted == UNLIMITED ? null : new Turns(wanted);
        }
    }

    /**
     * A limiter, read by the client's clock. It is only asked for reservations, because its own waiting knows neither
     * the injected clock nor the sleeper. Where that clock runs ahead, as in a test that does not really sleep, its lead
     * counts as time already waited. Once it is past the last turn, these are spent.
     */
    private final class Turns {
        private final Instant start = clock.instant();
        private final long realStart = System.nanoTime();
        private final Duration period;
        private final RateLimiter limiter;

        Turns(int perWindow) {
            int burst = Math.max(1, perWindow / bursts);
            this.period = window.dividedBy(Math.max(1, perWindow / burst - 1));
            this.limiter = RateLimiter.of(
                    "tfe",
                    RateLimiterConfig.custom()
                            .limitForPeriod(burst)
                            .limitRefreshPeriod(period)
                            .build());
        }

        Optional<Duration> reserve(Duration patience) {
            Duration drift = Duration.between(start, clock.instant()).minusNanos(System.nanoTime() - realStart);
            Duration lead = drift.isNegative() ? Duration.ZERO : drift;
            limiter.changeTimeoutDuration(patience.plus(lead));
            long wait = limiter.reservePermission();
            return wait < 0
                    ? Optional.empty()
                    : Optional.of(Duration.ofNanos(wait).minus(lead));
        }
    }
}
