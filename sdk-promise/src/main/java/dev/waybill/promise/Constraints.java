package dev.waybill.promise;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.schema.Choices;
import dev.waybill.schema.Default;
import dev.waybill.schema.Length;
import dev.waybill.schema.Matches;
import dev.waybill.schema.Range;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Turns the annotations that narrow a field, or give its default, into its schema's keywords. */
final class Constraints {
    private static final Map<String, String> COUNTED =
            Map.of("string", "Length", "array", "Items", "object", "Properties");

    private final RecordComponent component;
    private final String type;
    private Value schema;

    private Constraints(RecordComponent component, Value schema) {
        this.component = component;
        this.schema = schema;
        this.type = schema.find("type").map(Value::asString).orElse("");
    }

    static Value of(RecordComponent component, Value schema) {
        Constraints field = new Constraints(component, schema);
        boolean isPlainText = field.type.equals("string") && !schema.has("enum") && !schema.has("pattern");
        field.apply(Choices.class, isPlainText, field::choices);
        field.apply(Matches.class, isPlainText, field::matches);
        field.apply(Range.class, field.type.equals("integer") || field.type.equals("number"), field::range);
        field.apply(Length.class, COUNTED.containsKey(field.type), field::length);
        field.apply(Default.class, true, field::fallback);
        return field.schema;
    }

    private <A extends Annotation> void apply(Class<A> kind, boolean fits, BiFunction<Value, A, Value> change) {
        A annotation = component.getAnnotation(kind);
        if (annotation != null) {
            if (!fits) {
                throw invalid("has a type that @" + kind.getSimpleName() + " does not apply to");
            }
            schema = change.apply(schema, annotation);
        }
    }

    private Value choices(Value field, Choices choices) {
        if (choices.value().length == 0) {
            throw invalid("has no choices; give at least one");
        }
        return field.with("enum", List.of(choices.value()));
    }

    private Value matches(Value field, Matches matches) {
        try {
            Pattern.compile(matches.value());
        } catch (PatternSyntaxException e) {
            throw invalid("has a pattern that the API server's RE2 does not understand: " + e.getDescription());
        }
        return field.with("pattern", "^(?:" + matches.value() + ")$");
    }

    private Value range(Value field, Range range) {
        if (!(range.min() <= range.max())) {
            throw invalid("has a range that no number fits");
        }
        // An int has bounds of its own, which a range can only narrow.
        double min = Math.max(range.min(), bound(field, "minimum", Double.NEGATIVE_INFINITY));
        double max = Math.min(range.max(), bound(field, "maximum", Double.POSITIVE_INFINITY));
        boolean whole = type.equals("integer");
        Value above = Double.isFinite(min) ? field.with("minimum", whole ? Math.ceil(min) : min) : field;
        return Double.isFinite(max) ? above.with("maximum", whole ? Math.floor(max) : max) : above;
    }

    private static double bound(Value field, String keyword, double none) {
        return field.find(keyword).map(bound -> bound.asDecimal().doubleValue()).orElse(none);
    }

    private Value length(Value field, Length length) {
        if (length.min() < 0 || length.min() > length.max()) {
            throw invalid("has a length that nothing fits");
        }
        Value above = length.min() > 0 ? field.with("min" + COUNTED.get(type), length.min()) : field;
        return length.max() < Integer.MAX_VALUE ? above.with("max" + COUNTED.get(type), length.max()) : above;
    }

    private Value fallback(Value field, Default fallback) {
        Value value = type.equals("string")
                ? Value.of(fallback.value())
                : Json.parse(fallback.value(), "The default of " + name());
        if (value.isNull()) {
            throw invalid("has the default null; make it an Optional with no default");
        }
        try {
            Api.check(field, value);
        } catch (InvalidInputException e) {
            throw invalid("has a default that it would refuse. " + e.getMessage());
        }
        return field.with("default", value);
    }

    private InvalidInputException invalid(String problem) {
        return new InvalidInputException(name() + " " + problem);
    }

    private String name() {
        return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }
}
