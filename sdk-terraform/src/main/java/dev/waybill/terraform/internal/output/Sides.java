package dev.waybill.terraform.internal.output;

import dev.waybill.core.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A value before and after a change. Null stands for none. A path into it is a list of keys and indexes. */
record Sides(Value before, Value after) {
    /** By key or index. Empty unless the sides are two maps or two lists, or one of those and null. */
    Map<Value, Sides> parts() {
        Map<Value, Value> earlier = partsOf(before);
        Map<Value, Value> later = partsOf(after);
        boolean alike = before.isNull()
                || after.isNull()
                || (before.isMap() && after.isMap())
                || (before.isList() && after.isList());
        Map<Value, Sides> parts = new LinkedHashMap<>();
        if (alike) {
            earlier.forEach((step, part) -> parts.put(step, new Sides(part, later.getOrDefault(step, Value.NULL))));
            later.forEach((step, part) -> parts.putIfAbsent(step, new Sides(Value.NULL, part)));
        }
        return parts;
    }

    static Map<Value, Value> partsOf(Value value) {
        Map<Value, Value> parts = new LinkedHashMap<>();
        if (value.isMap()) {
            value.asMap().forEach((key, part) -> parts.put(Value.of(key), part));
        } else if (value.isList()) {
            value.asList().forEach(part -> parts.put(Value.of(parts.size()), part));
        }
        return parts;
    }

    static List<Value> append(List<Value> path, Value step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
