package dev.waybill.terraform.internal.hcl;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Expression;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes private copies of users' values, as trees of lists and maps whose leaves are expressions or scalar values. */
public final class Arguments {
    private static final int MAX_DEPTH = 100;

    private Arguments() {}

    public static Object copyOf(@Nullable Object value) {
        return copyOf(value, 0);
    }

    private static Object copyOf(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new InvalidInputException("An argument is nested more than " + MAX_DEPTH + " levels deep");
        }
        if (value instanceof Expression) {
            return value;
        }
        if (value instanceof Secret) {
            throw new InvalidInputException("A secret cannot be written into configuration, which is stored in clear;"
                    + " declare a sensitive variable and pass the secret as an input");
        }
        if (value instanceof Value tree && (tree.isMap() || tree.isList())) {
            return copyOf(tree.isMap() ? tree.asMap() : tree.asList(), depth);
        }
        if (value instanceof Map<?, ?> entries) {
            // Sorted, so that a Map.of, whose order differs between JVMs, does not make a new commit each time.
            Map<String, Object> copy = new TreeMap<>();
            entries.forEach((key, entry) -> copy.put(keyOf(key), copyOf(entry, depth + 1)));
            return copy;
        }
        if (value instanceof Collection<?> items) {
            Stream<Object> copies = items.stream().map(item -> copyOf(item, depth + 1));
            return (value instanceof Set ? copies.sorted(Comparator.comparing(Object::toString)) : copies).toList();
        }
        Value other = Value.of(value);
        return other.isMap() || other.isList() ? copyOf(other, depth) : other;
    }

    private static String keyOf(@Nullable Object key) {
        if (key instanceof String text) {
            return text;
        }
        throw new InvalidInputException("A map's keys must be strings, but one is " + Text.quote(String.valueOf(key))
                + "; write a map with computed keys as one Expression");
    }
}
