package dev.waybill.testkit.internal.tfe.routing;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The attributes that a client may write, with their types and defaults. As on the real server an absent attribute
 * keeps its value, null clears it, and an unknown one is ignored.
 */
public final class Schema {
    public static final String NAME = "[A-Za-z0-9_-]+";

    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();

    public Schema flags(boolean initial, String... names) {
        for (String name : names) {
            field(name, initial, false, Value::isBoolean, "must be true or false");
        }
        return this;
    }

    public Schema texts(String... names) {
        for (String name : names) {
            field(name, null, true, Value::isString, "must be a string");
        }
        return this;
    }

    public Schema text(String name, String regex) {
        Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
        return field(
                name,
                null,
                true,
                value -> value.isString() && pattern.matcher(value.asString()).matches(),
                "is invalid");
    }

    public Schema text(String name, int maxLength) {
        return field(
                name,
                null,
                true,
                value -> value.isString() && value.asString().length() <= maxLength,
                "must be a string of at most " + maxLength + " characters");
    }

    /** The first choice is the default. */
    public Schema choice(String name, String... choices) {
        return field(name, choices[0], false, value -> isOneOf(value, List.of(choices)), "is not included in the list");
    }

    /** A list of strings; of the given ones, if any are given. */
    public Schema list(String name, String... choices) {
        Predicate<Value> fits = item -> choices.length == 0 ? item.isString() : isOneOf(item, List.of(choices));
        return field(
                name,
                List.of(),
                false,
                value -> value.isList() && value.asList().stream().allMatch(fits),
                "is invalid");
    }

    public Schema numbers(String... names) {
        for (String name : names) {
            field(name, null, true, Value::isNumber, "is not a number");
        }
        return this;
    }

    public Schema time(String name) {
        return field(name, null, true, Schema::isTime, "is not a valid time");
    }

    /** These may not be left null or empty. */
    public Schema required(String... names) {
        required.addAll(List.of(names));
        return this;
    }

    /** What the attributes would be after the edit; {@code current} is null for a new resource. Changes nothing. */
    public Attributes merge(@Nullable Attributes current, Map<String, Value> given) {
        Attributes merged = new Attributes();
        fields.forEach((name, field) -> {
            Value value = given.get(name);
            if (value == null) {
                merged.values.put(
                        name,
                        current != null && current.values.containsKey(name) ? current.get(name) : field.initial());
            } else if (value.isNull()) {
                merged.values.put(name, field.nullable() ? null : field.initial());
            } else if (field.accepts().test(value)) {
                merged.values.put(name, value.toJava());
            } else {
                throw Refusal.invalid(name, field.problem());
            }
        });
        for (String name : required) {
            if (merged.text(name).isEmpty()) {
                throw Refusal.invalid(name, "can't be blank");
            }
        }
        return merged;
    }

    private Schema field(
            String name, @Nullable Object initial, boolean nullable, Predicate<Value> accepts, String problem) {
        fields.put(name, new Field(initial, nullable, accepts, problem));
        return this;
    }

    private static boolean isOneOf(Value value, List<String> choices) {
        return value.isString() && choices.contains(value.asString());
    }

    private static boolean isTime(Value value) {
        try {
            return value.isString() && OffsetDateTime.parse(value.asString()).getYear() > 0;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private record Field(@Nullable Object initial, boolean nullable, Predicate<Value> accepts, String problem) {}
}
