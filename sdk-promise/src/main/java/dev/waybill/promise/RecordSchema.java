package dev.waybill.promise;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.schema.Column;
import dev.waybill.schema.Default;
import dev.waybill.schema.Description;
import dev.waybill.schema.Immutable;
import dev.waybill.schema.Key;
import dev.waybill.schema.Required;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The structural schema of what {@link Value#as} binds to a record. General schema generators follow Jackson's rules
 * for what is required and what a type accepts, and would let the API and the binding drift apart.
 */
final class RecordSchema {
    /** Shorter than Go's form, so that no value overflows. */
    private static final String DURATION = "^(0|([0-9]{1,5}(\\.[0-9]{1,9})?(ns|us|ms|s|m|h)){1,6})$";

    private final List<Value> columns = new ArrayList<>();
    private final Set<Class<?>> enclosing = new HashSet<>();
    private final Value schema;

    /** Where a type is used: for messages, its component; and its JSON path, unless it is inside a list or map. */
    private record Place(String component, Optional<String> jsonPath) {
        Place inACollection() {
            return new Place(component, Optional.empty());
        }

        InvalidInputException invalid(String problem) {
            return new InvalidInputException(component + " " + problem);
        }
    }

    RecordSchema(Class<? extends Record> spec) {
        schema = of(spec, new Place(spec.getSimpleName(), Optional.of(".spec")));
    }

    Value schema() {
        return schema;
    }

    List<Value> columns() {
        return columns;
    }

    private Value of(Type generic, Place place) {
        Type raw = generic instanceof ParameterizedType parameterized ? parameterized.getRawType() : generic;
        if (!(raw instanceof Class<?> type)) {
            throw place.invalid("has the type " + generic + "; name a concrete type");
        }
        if (type == List.class || type == Set.class || type == Collection.class) {
            Value items = of(argument(generic, 0), place.inACollection());
            Value list = typed("array").with("items", items);
            return type == Set.class && isScalar(items) ? list.with("x-kubernetes-list-type", "set") : list;
        }
        if (type == Map.class) {
            if (argument(generic, 0) != String.class) {
                throw place.invalid("must have String keys");
            }
            return typed("object").with("additionalProperties", of(argument(generic, 1), place.inACollection()));
        }
        return type.isRecord() ? ofRecord(type, place) : ofScalar(type, place);
    }

    private static Value ofScalar(Class<?> type, Place place) {
        if (type == String.class) {
            return typed("string");
        } else if (type == boolean.class || type == Boolean.class) {
            return typed("boolean");
        } else if (type == int.class || type == Integer.class) {
            return typed("integer").with("minimum", Integer.MIN_VALUE).with("maximum", Integer.MAX_VALUE);
        } else if (type == long.class || type == Long.class) {
            return typed("integer").with("format", "int64");
        } else if (type == double.class || type == Double.class || type == BigDecimal.class) {
            return typed("number");
        } else if (type == Instant.class) {
            return typed("string").with("format", "date-time");
        } else if (type == Duration.class) {
            return typed("string").with("pattern", DURATION);
        } else if (type == Value.class) {
            return Value.emptyMap().with("x-kubernetes-preserve-unknown-fields", true);
        } else if (type.isEnum()) {
            return typed("string")
                    .with(
                            "enum",
                            Arrays.stream(type.getEnumConstants())
                                    .map(RecordSchema::spelling)
                                    .toList());
        } else if (type == Secret.class) {
            throw place.invalid("is a Secret, and whoever may read a request would see it. Hold a reference to one");
        }
        throw place.invalid("has the type " + type.getName() + ", which a request cannot hold. Use a record, or Value");
    }

    private Value ofRecord(Class<?> type, Place place) {
        if (!enclosing.add(type)) {
            throw place.invalid(
                    "makes " + type.getSimpleName() + " contain itself, which a CRD cannot express. Use Value");
        }
        Map<String, Value> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        List<Value> rules = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Key named = component.getAnnotation(Key.class);
            String key = named == null ? component.getName() : named.value();
            Place below = new Place(
                    type.getSimpleName() + "." + component.getName(),
                    place.jsonPath().map(path -> path + "." + key.replace(".", "\\.")));
            Value field = ofComponent(component, below);
            if (properties.put(key, field) != null) {
                throw below.invalid("has the same key as another field");
            }
            if (isRequired(component)) {
                required.add(key);
            } else if (Immutability.isAtOrBelow(field)) {
                rules.add(
                        Immutability.keepPresence(key)
                                .orElseThrow(
                                        () -> below.invalid(
                                                "has a key that the API server's rules cannot name, so it cannot be both immutable and optional")));
            }
        }
        enclosing.remove(type);
        Value object = described(typed("object"), type.getAnnotation(Description.class));
        object = required.isEmpty() ? object : object.with("required", required);
        return Immutability.withRules(object.with("properties", properties), rules);
    }

    private Value ofComponent(RecordComponent component, Place place) {
        Type type = component.getType() == Optional.class
                ? argument(component.getGenericType(), 0)
                : component.getGenericType();
        Value field = Constraints.of(component, described(of(type, place), component.getAnnotation(Description.class)));
        if (component.isAnnotationPresent(Immutable.class)) {
            if (place.jsonPath().isEmpty() || !field.has("type")) {
                throw place.invalid("cannot be immutable as a Value, or inside a list or map. Mark what holds it");
            }
            field = Immutability.withRules(field, List.of(Immutability.KEEP_VALUE));
        }
        Column column = component.getAnnotation(Column.class);
        if (column != null) {
            if (place.jsonPath().isEmpty() || !isScalar(field)) {
                throw place.invalid("cannot be a column: that needs a text, number or boolean outside any list or map");
            }
            columns.add(Api.column(
                    column.value(),
                    field.get("type").asString(),
                    place.jsonPath().get()));
        }
        return field;
    }

    private static boolean isRequired(RecordComponent component) {
        Class<?> type = component.getType();
        boolean bindsWhenAbsent =
                type == Optional.class || type == Map.class || Collection.class.isAssignableFrom(type);
        return !component.isAnnotationPresent(Default.class)
                && (!bindsWhenAbsent || component.isAnnotationPresent(Required.class));
    }

    private static boolean isScalar(Value schema) {
        return schema.has("type")
                && !Set.of("object", "array").contains(schema.get("type").asString());
    }

    private static String spelling(Object constant) {
        String name = ((Enum<?>) constant).name();
        return name.equals(name.toUpperCase(Locale.ROOT))
                ? name.toLowerCase(Locale.ROOT).replace('_', '-')
                : name;
    }

    private static Value described(Value schema, @Nullable Description description) {
        return description == null ? schema : schema.with("description", description.value());
    }

    private static Value typed(String type) {
        return Value.emptyMap().with("type", type);
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Value.class;
    }
}
