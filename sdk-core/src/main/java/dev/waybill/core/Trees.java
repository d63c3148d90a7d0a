package dev.waybill.core;

import dev.waybill.core.internal.syntax.Numbers;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The plain form that a {@link Value} wraps: maps with string keys, lists, strings, booleans, null, and numbers as
 * {@link Numbers} normalises them. A tree is never changed once wrapped, so edits copy one path and share the rest.
 */
final class Trees {
    private static final int MAX_DEPTH = 1000;

    private Trees() {}

    static @Nullable Object from(@Nullable Object content) {
        return from(content, 0);
    }

    private static @Nullable Object from(@Nullable Object content, int depth) {
        if (content == null || content instanceof String || content instanceof Boolean || content instanceof Long) {
            return content;
        }
        if (content instanceof Value value) {
            return value.tree();
        }
        if (depth > MAX_DEPTH) {
            throw new InvalidInputException("A value is nested over " + MAX_DEPTH + " deep; does it contain itself?");
        }
        if (content instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> entries = hasOrder(map.entrySet()) ? new LinkedHashMap<>() : new TreeMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!(entry.getKey() instanceof String key)) {
                    throw new InvalidInputException("A map in a value has a key that is not a string");
                }
                entries.put(key, from(entry.getValue(), depth + 1));
            }
            return entries;
        }
        if (content instanceof Iterable<?> iterable && !(content instanceof Path)) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : iterable) {
                items.add(from(item, depth + 1));
            }
            if (iterable instanceof Set<?> set && !hasOrder(set)) {
                items.sort(Comparator.comparing(String::valueOf));
            }
            return items;
        }
        return scalar(content);
    }

    /** {@code Map.of} and {@code Set.of} iterate differently in each JVM. Unlike a class, this shows through a view. */
    private static boolean hasOrder(Set<?> set) {
        return set.size() < 2 || set.spliterator().hasCharacteristics(Spliterator.ORDERED);
    }

    private static Object scalar(Object content) {
        if (content instanceof Number number) {
            try {
                return Numbers.normalise(new BigDecimal(number.toString()));
            } catch (NumberFormatException e) {
                throw new InvalidInputException("A value cannot hold " + number + "; use a finite number");
            }
        }
        if (content instanceof Enum<?> constant) {
            return constant.name();
        }
        if (content instanceof CharSequence || content instanceof Choice || content instanceof Instant) {
            return content.toString();
        }
        if (content instanceof Secret) {
            throw new InvalidInputException("A value cannot hide a Secret; pass reveal() if it may be written out");
        }
        throw new InvalidInputException("A value cannot hold a "
                + content.getClass().getName() + "; use maps, lists, strings, numbers and booleans");
    }

    static @Nullable Object copy(@Nullable Object tree) {
        return from(tree, 0);
    }

    /** A copy of a map or list, or a new one in place of null, with the child at the key or index. */
    static Object put(@Nullable Object container, Object step, @Nullable Object child) {
        if (step instanceof Integer index) {
            List<@Nullable Object> items = new ArrayList<>(container == null ? List.of() : (List<?>) container);
            if (index == items.size()) {
                items.add(child);
            } else {
                items.set(index, child);
            }
            return items;
        }
        Map<Object, @Nullable Object> entries =
                new LinkedHashMap<>(container == null ? Map.of() : (Map<?, ?>) container);
        entries.put(step, child);
        return entries;
    }

    /** A copy without what the steps lead to, which must exist. */
    static Object remove(@Nullable Object container, List<Object> steps) {
        Object step = steps.get(0);
        List<Object> rest = steps.subList(1, steps.size());
        if (container instanceof List<?> list) {
            int index = (Integer) step;
            if (!rest.isEmpty()) {
                return put(list, step, remove(list.get(index), rest));
            }
            List<?> items = new ArrayList<>(list);
            items.remove(index);
            return items;
        }
        Map<?, ?> entries = new LinkedHashMap<>(container == null ? Map.of() : (Map<?, ?>) container);
        if (!rest.isEmpty()) {
            return put(entries, step, remove(entries.get(step), rest));
        }
        entries.remove(step);
        return entries;
    }

    static String kind(@Nullable Object tree) {
        if (tree == null) {
            return "null";
        } else if (tree instanceof Map) {
            return "a map";
        } else if (tree instanceof List) {
            return "a list";
        } else if (tree instanceof String) {
            return "a string";
        }
        return tree instanceof Boolean ? "a boolean" : "a number";
    }
}
