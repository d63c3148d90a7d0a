package dev.waybill.flow.internal.engine;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A flow's times, all of which follow from its poll interval. */
public record Pace(Clock clock, Duration poll, Duration timeout) {
    private static final Duration SHORTEST_LEASE = Duration.ofMinutes(5);

    public Instant now() {
        return clock.instant();
    }

    public boolean hasPassed(Duration duration, Instant since) {
        return !now().isBefore(since.plus(duration));
    }

    /** The pause for what goes on in this process. */
    public Duration brief() {
        return poll.dividedBy(4);
    }

    /** The pause for what only a person or another request can change. */
    public Duration slow() {
        return poll.multipliedBy(5);
    }

    /** How long something is remembered for a request that no longer asks, as when another process has taken it over. */
    public Duration lease() {
        return Collections.max(List.of(SHORTEST_LEASE, poll.multipliedBy(30)));
    }

    public Duration until(Instant time) {
        return Collections.max(List.of(brief(), Duration.between(now(), time)));
    }
}
