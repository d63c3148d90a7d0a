package dev.waybill.tfe.conformance;

import dev.waybill.core.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes JSON that has every field of a schema, each with a value of the specified type. */
final class Examples {
    private static final int DEEPEST = 8;

    private Examples() {}

    static Value of(OpenApi api, Value schema) {
        return of(api, schema, 0);
    }

    private static Value of(OpenApi api, Value reference, int depth) {
        Value schema = api.resolve(reference);
        if (depth > DEEPEST) {
            return Value.NULL;
        }
        if (schema.has("enum")) {
            return schema.get("enum[0]");
        }
        List<Value> alternatives = Stream.of("oneOf", "anyOf")
                .flatMap(key -> OpenApi.list(schema, key).stream())
                .toList();
        if (!alternatives.isEmpty()) {
            return of(api, alternatives.get(0), depth);
        }
        return switch (schema.find("type").map(Value::asString).orElse("object")) {
            case "boolean" -> Value.of(true);
            case "integer", "number" -> Value.of(1);
            // A digit passes for text and for an amount of money.
            case "string" ->
                Value.of(
                        schema.find("format")
                                        .filter(format -> format.asString().startsWith("date"))
                                        .isPresent()
                                ? "2024-01-02T03:04:05Z"
                                : "1");
            case "array" -> Value.of(List.of(of(api, schema.find("items").orElse(Value.emptyMap()), depth + 1)));
            default -> {
                Map<String, Value> members = new LinkedHashMap<>();
                api.properties(schema).forEach((key, property) -> members.put(key, of(api, property, depth + 1)));
                yield Value.of(members);
            }
        };
    }
}
