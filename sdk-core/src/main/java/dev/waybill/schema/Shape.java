package dev.waybill.schema;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One node of a structural schema, with the nodes below it. */
final class Shape {
    private final Value schema;
    private final Bounds bounds;
    private final Transitions transitions;
    private final Map<String, Shape> properties = new LinkedHashMap<>();
    private final @Nullable Shape entries;
    private final @Nullable Shape items;

    Shape(Value schema) {
        this.schema = schema;
        bounds = new Bounds(schema);
        transitions = new Transitions(schema);
        schema.find("properties")
                .ifPresent(declared -> declared.asMap().forEach((key, child) -> properties.put(key, new Shape(child))));
        entries = schema.find("additionalProperties")
                .filter(Value::isMap)
                .map(Shape::new)
                .orElse(null);
        items = schema.find("items").map(Shape::new).orElse(null);
    }

    /** A null counts as absent, unless the field is nullable. */
    Value withDefaults(Value value) {
        if (value.isNull() && !isSet("nullable") && schema.find("default").isPresent()) {
            return withDefaults(schema.get("default"));
        }
        if (value.isList() && items != null) {
            return Value.of(value.asList().stream().map(items::withDefaults).toList());
        }
        if (!value.isMap()) {
            return value;
        }
        Map<String, Value> filled = new LinkedHashMap<>();
        value.asMap().forEach((key, given) -> {
            Shape shape = shapeOf(key);
            Value field = shape == null ? given : shape.withDefaults(given);
            if (shape == null || !field.isNull() || shape.isSet("nullable")) {
                filled.put(key, field);
            }
        });
        properties.forEach((key, shape) -> shape.schema
                .find("default")
                .ifPresent(fallback -> filled.putIfAbsent(key, shape.withDefaults(fallback))));
        return Value.of(filled);
    }

    /** Adds what is wrong with a value that has its defaults. */
    void check(Value value, Optional<Value> previous, List<String> problems) {
        if (value.isNull() && isSet("nullable")) {
            return;
        }
        Optional<String> wanted = wantedInPlaceOf(value);
        if (wanted.isPresent()) {
            problems.add(value.path() + " must be " + wanted.get());
            return;
        }
        bounds.brokenBy(value).forEach(bound -> problems.add(value.path() + " must " + bound));
        previous.ifPresent(old -> transitions.check(old, value, problems));
        if (value.isList() && items != null) {
            Shape each = items;
            value.asList().forEach(item -> each.check(item, Optional.empty(), problems));
        }
        if (value.isMap()) {
            checkFields(value, previous, problems);
        }
    }

    private void checkFields(Value map, Optional<Value> previous, List<String> problems) {
        Map<String, Value> fields = map.asMap();
        for (String key : schema.find("required").map(Value::asStringList).orElse(List.of())) {
            if (!fields.containsKey(key)) {
                problems.add(pathBelow(map, key) + " is required");
            }
        }
        fields.forEach((key, field) -> {
            Shape shape = shapeOf(key);
            if (shape != null) {
                shape.check(field, previous.flatMap(old -> old.find(Value.pathOf(key))), problems);
            } else if (!isSet("x-kubernetes-preserve-unknown-fields") && !isSet("additionalProperties")) {
                problems.add(Text.oneLine(field.path()) + " is not one of the fields " + properties.keySet());
            }
        });
    }

    static String pathBelow(Value map, String key) {
        String step = Value.pathOf(key);
        return map.path() + (map.path().isEmpty() || step.startsWith("[") ? "" : ".") + step;
    }

    private Optional<String> wantedInPlaceOf(Value value) {
        if (isSet("x-kubernetes-int-or-string")) {
            return unless(value.isString() || isWhole(value), "a whole number or a string");
        }
        return switch (schema.find("type").map(Value::asString).orElse("")) {
            case "object" -> unless(value.isMap(), "a map");
            case "array" -> unless(value.isList(), "a list");
            case "string" -> unless(value.isString(), "a string");
            case "boolean" -> unless(value.isBoolean(), "true or false");
            case "number" -> unless(value.isNumber(), "a number");
            case "integer" -> unless(isWhole(value), "a whole number");
            default -> Optional.empty();
        };
    }

    private static Optional<String> unless(boolean fits, String wanted) {
        return fits ? Optional.empty() : Optional.of(wanted);
    }

    private static boolean isWhole(Value value) {
        return value.isNumber() && value.toJava() instanceof Long;
    }

    private @Nullable Shape shapeOf(String key) {
        return properties.getOrDefault(key, entries);
    }

    private boolean isSet(String flag) {
        return schema.find(flag).equals(Optional.of(Value.of(true)));
    }
}
