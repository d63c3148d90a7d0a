package dev.waybill.core;

import dev.waybill.core.internal.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON-like tree: a map, list, string, number, boolean or null. Safe to share between threads.
 *
 * <p>A <b>path</b> reaches into it: {@code spec.items[0].name}. A key with a dot or a bracket is quoted, as in
 * {@code metadata.labels["kratix.io/promise-name"]}, and {@link #pathOf} does that for you. The empty path is the value
 * itself.
 *
 * <p>A value remembers where it came from, so a typed read of the wrong kind throws an {@link InvalidInputException}
 * that names the file and path. Such a message never holds the content, which may be secret. Nothing is converted: the
 * number {@code 5} is not a string, nor {@code "5"} a number. Numbers are exact, and {@code 1.0} equals {@code 1}. Maps
 * keep their order, which equality ignores.
 */
public final class Value {
    /** JSON's {@code null}. */
    public static final Value NULL = new Value(null, "");

    private final @Nullable Object tree;
    private final String origin;
    private final @Nullable Value parent;
    private final Object step;

    /** Takes over a tree in the form that {@link Trees} describes. */
    Value(@Nullable Object tree, String origin) {
        this.tree = tree;
        this.origin = origin;
        this.parent = null;
        this.step = "";
    }

    private Value(@Nullable Object tree, Value parent, Object step) {
        this.tree = tree;
        this.origin = parent.origin;
        this.parent = parent;
        this.step = step;
    }

    /**
     * Copies maps with string keys, iterables, strings, numbers, booleans, nulls and other values, nested in any way. A
     * {@link Choice}, an enum and an {@link Instant} become their text. A map or set with no order of its own, such as
     * {@code Map.of} or a {@code HashMap}, is sorted, so that it is always written alike.
     *
     * @throws InvalidInputException for anything else, including a {@link Secret} and a number that is not finite
     */
    public static Value of(@Nullable Object content) {
        return content instanceof Value value ? value : new Value(Trees.from(content), "");
    }

    /** A map with no entries, to build on with {@link #with}. */
    public static Value emptyMap() {
        return new Value(Collections.emptyMap(), "");
    }

    /** The path through exactly these keys, whatever characters they hold. */
    public static String pathOf(String... keys) {
        return ValuePaths.format(List.of(keys));
    }

    /**
     * The value at the path, which may be a null that is present.
     *
     * @throws InvalidInputException if nothing is there
     */
    public Value get(String path) {
        Value current = this;
        List<Object> steps = ValuePaths.parse(path);
        for (int i = 0; i < steps.size(); i++) {
            Value next = current.child(steps.get(i));
            if (next == null) {
                throw current.missing(steps.subList(i, steps.size()));
            }
            current = next;
        }
        return current;
    }

    /** The value at the path; empty if it is missing or null, or if the path runs through something of another kind. */
    public Optional<Value> find(String path) {
        Value found = descend(path);
        return found == null || found.isNull() ? Optional.empty() : Optional.of(found);
    }

    /** Whether anything is at the path, a null included. */
    public boolean has(String path) {
        return descend(path) != null;
    }

    /**
     * A copy with the content, as {@link #of} takes it, at the path. Maps are made on the way where nothing or null is,
     * and the index just past a list's end appends.
     *
     * @throws InvalidInputException if the path runs through something of another kind, or further past a list's end
     */
    public Value with(String path, @Nullable Object content) {
        return new Value(set(ValuePaths.parse(path), 0, Trees.from(content)), origin);
    }

    /**
     * A copy with nothing at the path; an equal value if nothing was there.
     *
     * @throws InvalidInputException if the path is empty
     */
    public Value without(String path) {
        List<Object> steps = ValuePaths.parse(path);
        if (steps.isEmpty()) {
            throw new InvalidInputException("The path to remove is empty; name a key or an index");
        }
        return has(path) ? new Value(Trees.remove(tree, steps), origin) : this;
    }

    /** Whether this is JSON's {@code null}. */
    public boolean isNull() {
        return tree == null;
    }

    /** Whether {@link #asMap} would succeed. */
    public boolean isMap() {
        return tree instanceof Map;
    }

    /** Whether {@link #asList} would succeed. */
    public boolean isList() {
        return tree instanceof List;
    }

    /** Whether {@link #asString} would succeed. */
    public boolean isString() {
        return tree instanceof String;
    }

    /** Whether {@link #asDecimal} would succeed. */
    public boolean isNumber() {
        return tree instanceof Number;
    }

    /** Whether {@link #asBoolean} would succeed. */
    public boolean isBoolean() {
        return tree instanceof Boolean;
    }

    /** Reads a string, which may be empty. */
    public String asString() {
        if (tree instanceof String text) {
            return text;
        }
        throw wrongKind("a string", isNumber() || isBoolean() ? "; put it in quotes" : "");
    }

    /** Reads a boolean; the string {@code "true"} is not one. */
    public boolean asBoolean() {
        if (tree instanceof Boolean flag) {
            return flag;
        }
        throw wrongKind("true or false", "");
    }

    /** Reads a whole number that fits in 32 bits. */
    public int asInt() {
        long number = asLong();
        if (number != (int) number) {
            throw invalid("must be a whole number that fits in 32 bits");
        }
        return (int) number;
    }

    /** Reads a whole number that fits in 64 bits. */
    public long asLong() {
        if (tree instanceof Long number) {
            return number;
        }
        throw isNumber() ? invalid("must be a whole number that fits in 64 bits") : wrongKind("a whole number", "");
    }

    /** Reads any number exactly, with no zeros after its last decimal. */
    public BigDecimal asDecimal() {
        if (tree instanceof BigDecimal number) {
            return number;
        }
        if (tree instanceof Long number) {
            return BigDecimal.valueOf(number);
        }
        throw wrongKind("a number", "");
    }

    /** Reads an RFC 3339 timestamp, which has a zone. */
    public Instant asInstant() {
        try {
            return OffsetDateTime.parse(asString()).toInstant();
        } catch (DateTimeParseException e) {
            throw invalid("must be a timestamp such as 2031-04-05T06:07:08Z");
        }
    }

    /** Reads a list. The result is unmodifiable. */
    public List<Value> asList() {
        if (!(tree instanceof List<?> list)) {
            throw wrongKind("a list", "");
        }
        List<Value> items = new ArrayList<>(list.size());
        for (Object item : list) {
            items.add(new Value(item, this, items.size()));
        }
        return Collections.unmodifiableList(items);
    }

    /** Reads a map, in its order. The result is unmodifiable. */
    public Map<String, Value> asMap() {
        if (!(tree instanceof Map<?, ?> map)) {
            throw wrongKind("a map", "");
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            entries.put((String) entry.getKey(), new Value(entry.getValue(), this, entry.getKey()));
        }
        return Collections.unmodifiableMap(entries);
    }

    /** Reads a list that holds only strings. The result is unmodifiable. */
    public List<String> asStringList() {
        List<String> items = new ArrayList<>();
        for (Value item : asList()) {
            items.add(item.asString());
        }
        return Collections.unmodifiableList(items);
    }

    /** Reads a map that holds only strings, in its order. The result is unmodifiable. */
    public Map<String, String> asStringMap() {
        Map<String, String> entries = new LinkedHashMap<>();
        for (Map.Entry<String, Value> entry : asMap().entrySet()) {
            entries.put(entry.getKey(), entry.getValue().asString());
        }
        return Collections.unmodifiableMap(entries);
    }

    /**
     * Binds this to your own record, or class with a no-argument constructor, by component or field name.
     *
     * <p>Members may be {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double}, their wrappers,
     * {@link BigDecimal}, enums, {@code List}, {@code Set}, {@code Map}, other such types, {@link Optional},
     * {@link Instant}, {@link java.time.Duration} (in Go's form, {@code 1h30m}), {@link Secret} and {@code Value}. Keys
     * with no member are ignored. A record's component is required unless it is an {@code Optional}, a collection or a
     * map, which are then empty; a class's field keeps its initial value. On the module path, open the type's package.
     *
     * @throws InvalidInputException naming the path of the member that is missing or of the wrong kind
     */
    public <T> T as(Class<T> type) {
        return Binder.bind(this, type);
    }

    /** A modifiable deep copy made of maps, lists, strings, booleans, nulls, {@link Long} and {@link BigDecimal}. */
    public @Nullable Object toJava() {
        return Trees.copy(tree);
    }

    /** Compact JSON, with keys in their order. */
    public String toJson() {
        return Json.write(this);
    }

    /** The path from the top of the document to this value; empty for the top itself. */
    public String path() {
        return ValuePaths.format(steps());
    }

    /** The file, if there is one, and the path, for a message: {@code object.yaml: spec.team}. */
    public String location() {
        return locate(steps());
    }

    /** An exception for you to throw, whose message is {@link #location()} and then the problem: "must be even". */
    public InvalidInputException invalid(String problem) {
        return new InvalidInputException(location() + " " + problem);
    }

    /** Compares content alone, not where it came from. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value value && Objects.equals(tree, value.tree);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(tree);
    }

    /** The same as {@link #toJson}. */
    @Override
    public String toString() {
        return toJson();
    }

    @Nullable
    Object tree() {
        return tree;
    }

    private @Nullable Value descend(String path) {
        Value current = this;
        for (Object next : ValuePaths.parse(path)) {
            current = current.child(next);
            if (current == null) {
                return null;
            }
        }
        return current;
    }

    private @Nullable Value child(Object next) {
        if (next instanceof Integer index) {
            return tree instanceof List<?> list && index < list.size() ? new Value(list.get(index), this, next) : null;
        }
        if (!(tree instanceof Map<?, ?> map)) {
            return null;
        }
        Object found = map.get(next);
        return found != null || map.containsKey(next) ? new Value(found, this, next) : null;
    }

    private @Nullable Object set(List<Object> steps, int depth, @Nullable Object content) {
        if (depth == steps.size()) {
            return content;
        }
        Object next = steps.get(depth);
        if (!canHold(next)) {
            throw notAContainerFor(next);
        }
        int size = tree instanceof List<?> list ? list.size() : 0;
        if (next instanceof Integer index && index > size) {
            throw invalid("has " + size + " items, so index " + index + " would leave a gap");
        }
        Value existing = child(next);
        Value below = existing == null ? new Value(null, this, next) : existing;
        return Trees.put(tree, next, below.set(steps, depth + 1, content));
    }

    private boolean canHold(Object next) {
        return isNull() || (next instanceof Integer ? isList() : isMap());
    }

    private InvalidInputException notAContainerFor(Object next) {
        return next instanceof String key
                ? wrongKind("a map with the key " + Text.quote(key), "")
                : wrongKind("a list", "");
    }

    private InvalidInputException missing(List<Object> rest) {
        if (!canHold(rest.get(0))) {
            return notAContainerFor(rest.get(0));
        }
        List<Object> steps = steps();
        steps.addAll(rest);
        return new InvalidInputException(locate(steps) + " is missing");
    }

    InvalidInputException wrongKind(String wanted, String remedy) {
        return invalid("must be " + wanted + ", but is " + Trees.kind(tree) + remedy);
    }

    private List<Object> steps() {
        List<Object> steps = new ArrayList<>();
        for (Value at = this; at.parent != null; at = at.parent) {
            steps.add(0, at.step);
        }
        return steps;
    }

    private String locate(List<Object> steps) {
        if (steps.isEmpty()) {
            return origin.isEmpty() ? "The value" : origin;
        }
        return (origin.isEmpty() ? "" : origin + ": ") + ValuePaths.format(steps);
    }
}
