package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.sync.TfeSync;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The ids of names, shared by every object that one {@link TfeSync} handles. Absence is never cached. Thread-safe. */
public final class NameCache {
    private static final Duration LIFETIME = Duration.ofMinutes(10);
    private static final int MOST_NAMES = 10_000;

    private final Api api;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    public NameCache(Api api) {
        this.api = api;
    }

    Optional<String> id(String key, Supplier<Optional<String>> lookup) {
        if (entries.size() >= MOST_NAMES) {
            entries.clear();
        }
        return entries.computeIfAbsent(key, unused -> new Entry())
                .id(api.clock().instant(), lookup);
    }

    void forget(String key) {
        entries.remove(key);
    }

    /** Locked while it is filled, so that threads which want the same name share one lookup. */
    private static final class Entry {
        private Optional<String> id = Optional.empty();
        private Instant expiry = Instant.MIN;

        synchronized Optional<String> id(Instant now, Supplier<Optional<String>> lookup) {
            if (id.isEmpty() || now.isAfter(expiry)) {
                id = lookup.get();
                expiry = now.plus(LIFETIME);
            }
            return id;
        }
    }
}
