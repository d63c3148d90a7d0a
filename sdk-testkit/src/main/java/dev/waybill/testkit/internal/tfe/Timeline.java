package dev.waybill.testkit.internal.tfe;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The server's clock and what is due on it. Only reading the time is safe without the world's lock. */
final class Timeline {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Clock base;
    private final AtomicReference<Duration> offset = new AtomicReference<>(Duration.ZERO);
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparing(Event::due).thenComparingLong(Event::order));
    private long scheduled;
    private @Nullable Instant replaying;

    Timeline(Clock base) {
        this.base = base;
    }

    Instant instant() {
        return base.instant().plus(offset.get());
    }

    Clock clock(ZoneId zone) {
        return new Clock() {
            @Override
            public ZoneId getZone() {
                return zone;
            }

            @Override
            public Clock withZone(ZoneId other) {
                return clock(other);
            }

            @Override
            public Instant instant() {
                return Timeline.this.instant();
            }
        };
    }

    /** During an event, the time it was due, so that one long advance plays out like many short ones. */
    Instant now() {
        return replaying == null ? instant() : replaying;
    }

    String stamp() {
        return stamp(now());
    }

    static String stamp(Instant instant) {
        return STAMP.format(instant);
    }

    void advance(Duration duration) {
        offset.accumulateAndGet(duration, Duration::plus);
    }

    /** Even with no delay, the action waits until the current request has been answered. */
    void after(Duration delay, Runnable action) {
        events.add(new Event(now().plus(delay), scheduled++, action));
    }

    void catchUp() {
        if (replaying != null) {
            return;
        }
        Instant present = instant();
        try {
            while (!events.isEmpty() && !events.element().due().isAfter(present)) {
                Event event = events.remove();
                replaying = event.due();
                event.action().run();
            }
        } finally {
            replaying = null;
        }
    }

    private record Event(Instant due, long order, Runnable action) {}
}
