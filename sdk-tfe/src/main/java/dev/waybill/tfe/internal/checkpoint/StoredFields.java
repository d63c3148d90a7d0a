package dev.waybill.tfe.internal.checkpoint;

import dev.waybill.core.Value;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Passes fields to or from a checkpoint's JSON, so that one list of them serves both ways. Each method notes the current
 * value for writing, and returns the stored one or, where there is none, the current one.
 */
final class StoredFields {
    /** The values noted, in order and without those that are unset. */
    final Map<String, Object> noted = new LinkedHashMap<>();

    private final Value stored;

    StoredFields(Value stored) {
        this.stored = stored;
    }

    @Nullable
    String text(String name, @Nullable String current) {
        return note(name, current).map(Value::asString).orElse(current);
    }

    @Nullable
    Instant instant(String name, @Nullable Instant current) {
        return note(name, current).map(Value::asInstant).orElse(current);
    }

    boolean flag(String name, boolean current) {
        return note(name, current).map(Value::asBoolean).orElse(current);
    }

    long number(String name, long current) {
        return note(name, current).map(Value::asLong).orElse(current);
    }

    int count(String name, int current) {
        return note(name, current).map(Value::asInt).orElse(current);
    }

    private Optional<Value> note(String name, @Nullable Object current) {
        if (current != null && !List.of(false, 0, 0L).contains(current)) {
            noted.put(name, current);
        }
        return stored.find(name);
    }
}
