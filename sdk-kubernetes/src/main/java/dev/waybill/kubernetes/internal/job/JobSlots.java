package dev.waybill.kubernetes.internal.job;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** Limits the Jobs at once, and gives turns in the order in which they were asked for. Thread-safe. */
public final class JobSlots {
    /** An object that no longer asks, having been suspended for instance, loses its place. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    private final int limit;
    private final Set<String> starting = new HashSet<>();
    private final Map<String, Instant> waiting = new LinkedHashMap<>();

    JobSlots(int limit) {
        this.limit = limit;
    }

    int limit() {
        return limit;
    }

    /**
     * Whether the object may create a Job now, after which it must call {@link #release}.
     *
     * @param unfinished counts the Jobs in the cluster, so that those of an earlier controller count too
     */
    synchronized boolean reserve(String object, LongSupplier unfinished, Instant now) {
        waiting.put(object, now);
        waiting.values().removeIf(asked -> asked.plus(SILENCE).isBefore(now));
        int ahead = starting.size() + List.copyOf(waiting.keySet()).indexOf(object);
        if (ahead >= limit || ahead + unfinished.getAsLong() >= limit) {
            return false;
        }
        waiting.remove(object);
        starting.add(object);
        return true;
    }

    synchronized void release(String object) {
        starting.remove(object);
        waiting.remove(object);
    }
}
