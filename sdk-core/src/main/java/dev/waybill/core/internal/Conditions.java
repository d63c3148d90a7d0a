package dev.waybill.core.internal;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of conditions in a Kubernetes status, which several writers share by owning a type each. */
public final class Conditions {
    public static final String KEY = "conditions";

    private Conditions() {}

    /** The entries of a status; none if it has no list of them. */
    public static List<Value> in(Value status) {
        Value conditions = status.find(KEY).orElse(Value.NULL);
        return conditions.isList() ? conditions.asList() : List.of();
    }

    public static @Nullable String typeOf(Value condition) {
        Value type = condition.find("type").orElse(Value.NULL);
        return type.isString() ? type.asString() : null;
    }

    /** Each change takes the place of the entry of its type, or goes last. */
    public static List<Value> merge(List<Value> existing, List<Value> changes) {
        List<Value> merged = new ArrayList<>(existing);
        for (Value change : changes) {
            String type = typeOf(change);
            int place = merged.size();
            for (int i = merged.size() - 1; i >= 0; i--) {
                if (type != null && type.equals(typeOf(merged.get(i)))) {
                    merged.remove(i);
                    place = i;
                }
            }
            merged.add(place, change);
        }
        return merged;
    }
}
