package dev.waybill.testkit.internal.tfe.frame;

import dev.waybill.core.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shorthands for writing JSON. */
public final class Documents {
    private Documents() {}

    /** An ordered object from alternating keys and values, which unlike {@link Map#of} may be null. */
    public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
        }
        return object;
    }

    /** A {@code permissions} object that allows each of the space-separated acts. */
    public static Value allowing(String acts) {
        Map<String, Boolean> permissions = new LinkedHashMap<>();
        for (String act : acts.split(" ", -1)) {
            permissions.put("can-" + act, true);
        }
        return Value.of(permissions);
    }

    /** The text at a path, or empty if there is none. */
    public static String text(Value value, String path) {
        return value.find(path).filter(Value::isString).map(Value::asString).orElse("");
    }

    public static List<Value> list(Value value, String path) {
        return value.find(path).map(Value::asList).orElse(List.of());
    }

    public static Map<String, Value> map(Value value, String path) {
        return value.find(path).map(Value::asMap).orElse(Map.of());
    }
}
