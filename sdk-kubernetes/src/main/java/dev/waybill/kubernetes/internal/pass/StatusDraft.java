package dev.waybill.kubernetes.internal.pass;

import dev.waybill.core.Value;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The changes that a pass makes to its object's status. Fields that it does not mention stay. */
final class StatusDraft {
    private static final String CONDITIONS = "status.conditions";
    private static final int MESSAGE_LIMIT = 20_000;

    private final long generation;
    private final Map<String, Value> required;
    private final Clock clock;
    private final Map<String, Value> fields = new LinkedHashMap<>();
    private final Set<String> removed = new HashSet<>();
    private final Map<String, Outcome> conditions = new LinkedHashMap<>();

    StatusDraft(long generation, Map<String, Value> required, Clock clock) {
        this.generation = generation;
        this.required = required;
        this.clock = clock;
    }

    static boolean hasConditions(Value object) {
        return object.has(CONDITIONS);
    }

    static String shortened(String message, int limit) {
        return message.codePointCount(0, message.length()) <= limit
                ? message
                : message.substring(0, message.offsetByCodePoints(0, limit - 3)) + "...";
    }

    void set(String field, Value value) {
        fields.put(field, value);
    }

    void removeCondition(String type) {
        removed.add(type);
    }

    void condition(String type, Outcome outcome) {
        conditions.put(type, outcome);
    }

    /** Under a CRD that drops conditions, {@code observedGeneration} is the only sign of readiness, and waits for it. */
    Value applyTo(Value object, boolean ready) {
        Map<String, Value> status =
                new LinkedHashMap<>(object.find("status").map(Value::asMap).orElse(Map.of()));
        status.putAll(fields);
        status.values().removeIf(Value::isNull);
        if (ready || hasConditions(object)) {
            status.put("observedGeneration", Value.of(generation));
        }
        required.forEach(status::putIfAbsent);

        Map<String, Value> byType = new LinkedHashMap<>();
        for (Value old : object.find(CONDITIONS).map(Value::asList).orElse(List.of())) {
            byType.put(old.get("type").asString(), old);
        }
        byType.keySet().removeAll(removed);
        conditions.forEach((type, outcome) ->
                byType.put(type, updated(byType.getOrDefault(type, Value.emptyMap()), type, outcome)));
        status.put("conditions", Value.of(byType.values()));
        return object.with("status", status);
    }

    private Value updated(Value old, String type, Outcome outcome) {
        boolean same = old.find("status").map(Value::asString).orElse("").equals(outcome.status());
        Value condition = old.with("type", type)
                .with("status", outcome.status())
                .with("reason", outcome.reason())
                .with("message", shortened(outcome.message(), MESSAGE_LIMIT))
                .with("observedGeneration", generation);
        return same
                ? condition
                : condition.with(
                        "lastTransitionTime",
                        clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
