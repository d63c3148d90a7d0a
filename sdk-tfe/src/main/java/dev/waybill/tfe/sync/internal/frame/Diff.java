package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The attributes that differ between what a spec wants and what the server has. Attributes that the spec leaves out
 * are not compared, in nested maps too. Null, {@code ""} and {@code []} are alike, and the order of a list is ignored,
 * since the server keeps neither. An attribute that the server lacks is taken to be off.
 */
public final class Diff {
    public static final String MASK = "(sensitive)";
    private static final int LONGEST_SHOWN = 200;
    private static final int CONTEXT = 20;

    private final Map<String, Value> changed = new LinkedHashMap<>();
    private final Value actual;

    private Diff(Value actual) {
        this.actual = actual;
    }

    public static Diff between(Value wanted, Value actual) {
        Diff diff = new Diff(actual);
        wanted.asMap().forEach((key, value) -> {
            if (!satisfies(member(actual, key), value)) {
                diff.changed.put(key, value);
            }
        });
        return diff;
    }

    /** Lines for an object that does not exist yet, leaving out what is blank. */
    public static List<String> describe(Value wanted, String... masked) {
        return wanted.asMap().entrySet().stream()
                .filter(entry -> !isBlank(entry.getValue()))
                .map(entry -> entry.getKey() + ": "
                        + (List.of(masked).contains(entry.getKey())
                                ? MASK
                                : excerpt(entry.getValue().toJson(), 0)))
                .toList();
    }

    public boolean isEmpty() {
        return changed.isEmpty();
    }

    /** The attributes that differ because the server does not have them at all. */
    List<String> absent() {
        return changed.keySet().stream()
                .filter(key -> !actual.isMap() || !actual.asMap().containsKey(key))
                .toList();
    }

    /** The wanted values of the attributes that differ: the body of an update. */
    public Value changed() {
        return Value.of(changed);
    }

    public List<String> lines(String... masked) {
        return changed.entrySet().stream()
                .map(entry -> entry.getKey() + ": "
                        + (List.of(masked).contains(entry.getKey())
                                ? MASK + " -> " + MASK
                                : contrast(
                                        narrowed(member(actual, entry.getKey()), entry.getValue()), entry.getValue())))
                .toList();
    }

    /** Long values are shown from just before their first difference, or both sides would look the same. */
    private static String contrast(Value before, Value after) {
        String old = before.toJson();
        String next = after.toJson();
        boolean fits = Math.max(old.length(), next.length()) <= LONGEST_SHOWN;
        int from = fits ? 0 : Math.max(0, Arrays.mismatch(old.toCharArray(), next.toCharArray()) - CONTEXT);
        return excerpt(old, from) + " -> " + excerpt(next, from);
    }

    private static boolean satisfies(Value actual, Value wanted) {
        if (wanted.isMap()) {
            return between(wanted, actual).isEmpty();
        }
        if (wanted.isList() && actual.isList()) {
            return Set.copyOf(wanted.asList()).equals(Set.copyOf(actual.asList()));
        }
        return wanted.equals(actual)
                || (isBlank(wanted) && isBlank(actual))
                || (actual.isNull() && wanted.equals(Value.of(false)));
    }

    /** Of a nested map shows only the members that the spec speaks of; the rest may hold signed URLs. */
    private static Value narrowed(Value actual, Value wanted) {
        if (!actual.isMap()) {
            return actual;
        }
        if (!wanted.isMap()) {
            return Value.of("...");
        }
        Map<String, Value> members = new LinkedHashMap<>();
        wanted.asMap().keySet().forEach(key -> members.put(key, member(actual, key)));
        return Value.of(members);
    }

    private static Value member(Value map, String key) {
        return map.find(Value.pathOf(key)).orElse(Value.NULL);
    }

    public static boolean isBlank(Value value) {
        return value.isNull()
                || (value.isString() && value.asString().isEmpty())
                || (value.isList() && value.asList().isEmpty());
    }

    private static String excerpt(String json, int from) {
        int to = Math.min(json.length(), from + LONGEST_SHOWN);
        return (from > 0 ? "..." : "") + json.substring(from, to) + (to < json.length() ? "..." : "");
    }
}
