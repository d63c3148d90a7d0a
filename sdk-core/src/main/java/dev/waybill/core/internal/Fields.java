package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads one map of a manifest so that every field is honoured or refused by name. A read never throws: a problem is
 * noted and the field counts as absent, and {@link #finish} reports them all at once. Null counts as absent too. Keys
 * are plain keys, not paths. Not thread-safe.
 */
public final class Fields {
    private final Value value;
    private final Map<String, Value> entries;
    private final Set<String> known = new HashSet<>();
    private final Map<String, List<Fields>> children = new LinkedHashMap<>();
    private final List<String> problems;

    private Fields(Value value, List<String> problems) {
        this.value = value;
        this.problems = problems;
        this.entries = value.isNull() ? Map.of() : attempt(value, Value::asMap).orElse(Map.of());
    }

    public static Fields of(Value map) {
        return new Fields(map, new ArrayList<>());
    }

    /** Whether the field is set. Does not count as reading it. */
    public boolean has(String key) {
        return !entries.getOrDefault(key, Value.NULL).isNull();
    }

    /** Converts a field, noting any {@link InvalidInputException} that the conversion throws. */
    public <T> Optional<T> read(String key, Function<Value, T> conversion) {
        known.add(key);
        return has(key) ? attempt(entries.getOrDefault(key, Value.NULL), conversion) : Optional.empty();
    }

    public Optional<Value> value(String key) {
        return read(key, Function.identity());
    }

    public Optional<String> string(String key) {
        return read(key, Value::asString);
    }

    /** The text, or the empty string after noting that it is missing or empty. */
    public String requiredString(String key) {
        Optional<String> text = string(key);
        if (!has(key) || text.filter(String::isEmpty).isPresent()) {
            problem(key, "is required");
        }
        return text.orElse("");
    }

    public Optional<Boolean> bool(String key) {
        return read(key, Value::asBoolean);
    }

    public Optional<Integer> integer(String key) {
        return read(key, Value::asInt);
    }

    public Optional<Duration> duration(String key) {
        return read(key, GoDuration::read);
    }

    public List<String> strings(String key) {
        return read(key, Value::asStringList).orElse(List.of());
    }

    public Map<String, String> stringMap(String key) {
        return read(key, Value::asStringMap).orElse(Map.of());
    }

    /** A nested map, whose own unread keys are refused too. */
    public Optional<Fields> object(String key) {
        return nested(key, List::of).stream().findFirst();
    }

    /** A list of maps, whose own unread keys are refused too. */
    public List<Fields> objects(String key) {
        return nested(key, Value::asList);
    }

    /** Accepts fields that something else honours. */
    public void ignore(String... keys) {
        known.addAll(List.of(keys));
    }

    /** Notes, if the field is set, that it is not supported and why. */
    public void refuse(String key, String reason) {
        known.add(key);
        if (has(key)) {
            problem(key, "is not supported: " + reason);
        }
    }

    /** Is like {@link #refuse}, but takes what Go writes for an unset field, such as {@code {}} or {@code ""}, as unset. */
    public void refuseUnlessEmpty(String key, String reason) {
        if (nonEmpty(key).isPresent()) {
            refuse(key, reason);
        }
    }

    /** The field, unless it is absent or what Go writes for an unset one. */
    public Optional<Value> nonEmpty(String key) {
        return value(key).filter(field -> !isEmpty(field));
    }

    private static boolean isEmpty(Value field) {
        if (field.isMap()) {
            return field.asMap().values().stream().allMatch(Fields::isEmpty);
        }
        return field.isList() ? field.asList().isEmpty() : field.isNull() || field.equals(Value.of(""));
    }

    /** Notes a problem with a field, such as "must be above zero". */
    public void problem(String key, String problem) {
        String path = Value.pathOf(key);
        Value field = entries.get(key);
        String separator = value.path().isEmpty() ? ": " : path.startsWith("[") ? "" : ".";
        problems.add((field != null ? field.location() : value.location() + separator + path) + " " + problem);
    }

    /** Notes a problem with this map as a whole, such as "needs exactly one of id and name". */
    public void problem(String problem) {
        problems.add(value.location() + " " + problem);
    }

    /** Every problem so far, and one for each key, here or below, that nothing has read. */
    public List<String> problems() {
        List<String> all = new ArrayList<>(problems);
        addUnknown(all);
        return List.copyOf(all);
    }

    /** Throws an {@link InvalidInputException} listing the {@link #problems}, if there are any. */
    public void finish() {
        List<String> all = problems();
        if (!all.isEmpty()) {
            throw new InvalidInputException(
                    all.size() == 1 ? all.get(0) : all.size() + " problems:\n- " + String.join("\n- ", all));
        }
    }

    private List<Fields> nested(String key, Function<Value, List<Value>> maps) {
        return children.computeIfAbsent(
                key,
                unused -> read(key, maps).orElse(List.of()).stream()
                        .map(map -> new Fields(map, problems))
                        .toList());
    }

    private <T> Optional<T> attempt(Value field, Function<Value, T> conversion) {
        try {
            return Optional.of(conversion.apply(field));
        } catch (InvalidInputException e) {
            String message = String.valueOf(e.getMessage());
            problems.add(message.contains(field.location()) ? message : field.location() + ": " + message);
            return Optional.empty();
        }
    }

    private void addUnknown(List<String> all) {
        entries.forEach((key, field) -> {
            if (!known.contains(key)) {
                all.add(field.location() + " is not a known field; remove it or correct its name");
            }
        });
        children.values().forEach(maps -> maps.forEach(map -> map.addUnknown(all)));
    }
}
