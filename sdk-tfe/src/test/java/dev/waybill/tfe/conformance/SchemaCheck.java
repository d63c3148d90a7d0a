package dev.waybill.tfe.conformance;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds where JSON departs from a schema of the specification. Each finding is named after the object's type and not
 * the operation, as in {@code teams.attributes.name is null}, so that one error of the specification has one name.
 *
 * <p>It is stricter than JSON Schema: a member that the schema does not list is a finding, because the server ignores
 * a misspelt one without a word.
 */
final class SchemaCheck {
    private static final Set<String> ALLOWED_ANYWHERE = Set.of("links", "meta", "included");

    private final OpenApi api;
    private final boolean request;

    private SchemaCheck(OpenApi api, boolean request) {
        this.api = api;
        this.request = request;
    }

    /** A request may leave out any attribute, since an update sends only what changes. */
    static SchemaCheck ofRequests(OpenApi api) {
        return new SchemaCheck(api, true);
    }

    static SchemaCheck ofResponses(OpenApi api) {
        return new SchemaCheck(api, false);
    }

    Set<String> findings(Value schema, Value json, String subject) {
        Value resolved = api.resolve(schema);
        if (json.isNull()) {
            return isNullable(schema) || isNullable(resolved) ? Set.of() : Set.of(subject + " is null");
        }
        List<Value> alternatives = new ArrayList<>(OpenApi.list(resolved, "oneOf"));
        alternatives.addAll(OpenApi.list(resolved, "anyOf"));
        if (!alternatives.isEmpty()) {
            return alternatives.stream()
                    .map(alternative -> findings(alternative, json, subject))
                    .min(Comparator.comparingInt(Set::size))
                    .orElseThrow();
        }
        String type = resolved.find("type").map(Value::asString).orElse("");
        if (!hasType(json, type)) {
            return Set.of(subject + " is not of type " + type);
        }
        if (resolved.has("enum") && !OpenApi.list(resolved, "enum").contains(json)) {
            return Set.of(subject + " is " + json);
        }
        if (json.isMap()) {
            return members(resolved, json, subject);
        }
        Set<String> findings = new TreeSet<>();
        if (json.isList() && resolved.has("items")) {
            json.asList().forEach(item -> findings.addAll(findings(resolved.get("items"), item, subject)));
        }
        return findings;
    }

    private Set<String> members(Value schema, Value json, String within) {
        Map<String, Value> properties = api.properties(schema);
        boolean resource = properties.containsKey("attributes") && json.has("type");
        String subject = resource ? json.get("type").asString() : within;
        Set<String> findings = new TreeSet<>();
        json.asMap().forEach((key, member) -> {
            Value property = properties.get(key);
            if (property == null) {
                if (!properties.isEmpty() && !ALLOWED_ANYWHERE.contains(key) && !isOpen(schema)) {
                    findings.add(subject + "." + key + " is unknown");
                }
            } else if (request && !key.equals("id") && isSet(property, "readOnly")) {
                findings.add(subject + "." + key + " is read-only");
            } else {
                findings.addAll(findings(property, member, subject + "." + key));
            }
        });
        if (!(request && subject.endsWith(".attributes"))) {
            OpenApi.list(schema, "required").stream()
                    .map(Value::asString)
                    .filter(key -> !json.asMap().containsKey(key))
                    .filter(key ->
                            !isSet(properties.getOrDefault(key, Value.emptyMap()), request ? "readOnly" : "writeOnly"))
                    .forEach(key -> findings.add(subject + "." + key + " is missing"));
        }
        return findings;
    }

    private static boolean isOpen(Value schema) {
        return schema.find("additionalProperties")
                .filter(more -> !more.equals(Value.of(false)))
                .isPresent();
    }

    private static boolean isNullable(Value schema) {
        return isSet(schema, "nullable") || schema.asMap().keySet().stream().allMatch("description"::equals);
    }

    private static boolean isSet(Value schema, String flag) {
        return schema.find(flag).map(Value::asBoolean).orElse(false);
    }

    private static boolean hasType(Value json, String type) {
        return switch (type) {
            case "object" -> json.isMap();
            case "array" -> json.isList();
            case "string" -> json.isString();
            case "boolean" -> json.isBoolean();
            case "number" -> json.isNumber();
            case "integer" ->
                json.isNumber() && json.asDecimal().stripTrailingZeros().scale() <= 0;
            default -> true;
        };
    }
}
