package dev.waybill.testkit.internal.tfe.model;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The server's clock and what is due on it. Only reading the time is safe without the world's lock. */
public final class Timeline {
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

    public Instant instant() {
        return base.instant().plus(offset.get());
    }

    /** During an event, the time it was due, so that one long advance plays out like many short ones. */
    public Instant now() {
        return replaying == null ? instant() : replaying;
    }

    public String stamp() {
        return stamp(now());
    }

    public static String stamp(Instant instant) {
        return STAMP.format(instant);
    }

    public void advance(Duration duration) {
        offset.accumulateAndGet(duration, Duration::plus);
    }

    /** Even with no delay, the action waits until the current request has been answered. */
    public void after(Duration delay, Runnable action) {
        events.add(new Event(now().plus(delay), scheduled++, action));
    }

    public void catchUp() {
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
