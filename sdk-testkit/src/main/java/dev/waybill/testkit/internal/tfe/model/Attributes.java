package dev.waybill.testkit.internal.tfe.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Named JSON values with forgiving reads: null or absent reads as empty or false. */
public class Attributes {
    public final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public final @Nullable Object get(String name) {
        return values.get(name);
    }

    public final String text(String name) {
        return Objects.toString(values.get(name), "");
    }

    public final boolean flag(String name) {
        return values.get(name) instanceof Boolean flag && flag;
    }

    public final List<String> strings(String name) {
        return values.get(name) instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** A copy of a nested object. */
    public final Attributes nested(String name) {
        Attributes nested = new Attributes();
        if (values.get(name) instanceof Map<?, ?> map) {
            map.forEach((key, value) -> nested.values.put(String.valueOf(key), value));
        }
        return nested;
    }
}
