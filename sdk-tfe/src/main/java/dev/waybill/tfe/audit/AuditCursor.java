package dev.waybill.tfe.audit;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.tfe.internal.jsonapi.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far an audit trail has been read. Immutable, and holds no secret.
 *
 * <p>The server can only list events after a time, and several may share one or be recorded late. So a cursor stays a
 * minute behind the newest event, and remembers the ids that it has seen since.
 *
 * @since 0.2
 */
public final class AuditCursor {
    private static final Duration OVERLAP = Duration.ofMinutes(1);
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade, or start from a new cursor.");

    private final Instant floor;
    private final Map<String, Instant> seen;

    private AuditCursor(Instant floor, Map<String, Instant> seen) {
        this.floor = floor;
        this.seen = seen;
    }

    /** Starts before the oldest event that the server keeps. */
    public static AuditCursor start() {
        return after(Instant.EPOCH);
    }

    /** Starts with the events after a time, to the millisecond. */
    public static AuditCursor after(Instant time) {
        return new AuditCursor(time.truncatedTo(ChronoUnit.MILLIS), Map.of());
    }

    /**
     * Reads what {@link #toString()} wrote, in this release or an earlier one.
     *
     * @throws InvalidInputException if it is anything else
     */
    public static AuditCursor parse(String text) {
        Value stored = Json.parse(text, "The audit cursor");
        FORMAT.require("The audit cursor", stored);
        try {
            return new AuditCursor(
                    Timestamps.parse(stored.get("after").asString()), Timestamps.parseAll(stored.get("seen")));
        } catch (IllegalArgumentException malformed) {
            throw new InvalidInputException(
                    "The audit cursor has a malformed time. Store its text unchanged.", malformed);
        }
    }

    Instant floor() {
        return floor;
    }

    /** Takes the events in any order, and with the repeats that shifting pages cause. */
    AuditBatch advance(Iterable<AuditEvent> listed) {
        Map<String, Instant> known = new TreeMap<>(seen);
        List<AuditEvent> fresh = new ArrayList<>();
        for (AuditEvent event : listed) {
            if (event.timestamp().isAfter(floor) && known.putIfAbsent(event.id(), event.timestamp()) == null) {
                fresh.add(event);
            }
        }
        if (fresh.isEmpty()) {
            return new AuditBatch(fresh, this);
        }
        if (fresh.get(0).timestamp().isAfter(fresh.get(fresh.size() - 1).timestamp())) {
            // Newest first, so those that share a time are backwards too, and the sort would leave them so.
            Collections.reverse(fresh);
        }
        fresh.sort(Comparator.comparing(AuditEvent::timestamp));
        Instant behind = Collections.max(known.values()).minus(OVERLAP).truncatedTo(ChronoUnit.MILLIS);
        Instant next = behind.isAfter(floor) ? behind : floor;
        known.values().removeIf(time -> !time.isAfter(next));
        return new AuditBatch(fresh, new AuditCursor(next, known));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AuditCursor cursor && floor.equals(cursor.floor) && seen.equals(cursor.seen);
    }

    @Override
    public int hashCode() {
        return 31 * floor.hashCode() + seen.hashCode();
    }

    /** Returns one line of text to store, for {@link #parse}. */
    @Override
    public String toString() {
        Map<String, String> times = new TreeMap<>();
        seen.forEach((id, time) -> times.put(id, time.toString()));
        return Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("after", floor.toString())
                .with("seen", times)
                .toJson();
    }
}
