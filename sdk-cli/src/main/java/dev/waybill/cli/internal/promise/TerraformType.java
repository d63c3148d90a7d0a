package dev.waybill.cli.internal.promise;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A type constraint in Terraform's JSON form: a primitive's name, or a kind followed by its arguments. */
record TerraformType(Value json) {
    String kind() {
        return (json.isString() ? json : json.get("[0]")).asString();
    }

    /** Of a list, set or map. */
    TerraformType element() {
        return new TerraformType(json.get("[1]"));
    }

    /** Of a tuple. */
    List<TerraformType> items() {
        return json.get("[1]").asList().stream().map(TerraformType::new).toList();
    }

    /** Of an object. */
    Map<String, TerraformType> attributes() {
        Map<String, TerraformType> attributes = new LinkedHashMap<>();
        json.get("[1]").asMap().forEach((name, type) -> attributes.put(name, new TerraformType(type)));
        return attributes;
    }

    boolean isOptional(String attribute) {
        return json.find("[2]").map(Value::asStringList).orElse(List.of()).contains(attribute);
    }

    /** A small value of this type. */
    Value example() {
        return Value.of(
                switch (kind()) {
                    case "number" -> 1;
                    case "bool" -> false;
                    case "list", "set" -> List.of(element().example());
                    case "tuple" -> items().stream().map(TerraformType::example).toList();
                    case "map" -> Map.of("key", element().example());
                    case "object" -> {
                        Map<String, Value> required = new LinkedHashMap<>();
                        attributes().forEach((name, type) -> required.put(name, type.example()));
                        required.keySet().removeIf(this::isOptional);
                        yield required;
                    }
                    default -> "example";
                });
    }

    /**
     * A default as a CRD can hold it, with unset optional attributes left out. Empty if any other null is in it, which
     * the API server would drop; Terraform then applies the default itself.
     */
    Optional<Value> withoutNulls(Value value) {
        if (value.isList()) {
            List<Value> kept = new ArrayList<>();
            value.asList().forEach(item -> below("").withoutNulls(item).ifPresent(kept::add));
            return kept.size() == value.asList().size() ? Optional.of(Value.of(kept)) : Optional.empty();
        }
        if (value.isMap()) {
            Map<String, Value> given = new LinkedHashMap<>(value.asMap());
            given.entrySet().removeIf(entry -> entry.getValue().isNull() && isOptional(entry.getKey()));
            Map<String, Value> kept = new LinkedHashMap<>();
            given.forEach((key, entry) -> below(key).withoutNulls(entry).ifPresent(clean -> kept.put(key, clean)));
            return kept.size() == given.size() ? Optional.of(Value.of(kept)) : Optional.empty();
        }
        return value.isNull() ? Optional.empty() : Optional.of(value);
    }

    private TerraformType below(String key) {
        TerraformType any = new TerraformType(Value.of("dynamic"));
        return switch (kind()) {
            case "list", "set", "map" -> element();
            case "object" -> attributes().getOrDefault(key, any);
            default -> any;
        };
    }
}
