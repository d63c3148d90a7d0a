package dev.waybill.tfe.conformance;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The API's published specification, with its references followed. */
final class OpenApi {
    private final Value document;
    private final Map<Operation, Value> operations = new HashMap<>();

    private OpenApi(Value document) {
        this.document = document;
        document.get("paths")
                .asMap()
                .forEach((path, item) -> item.asMap().forEach((method, operation) -> {
                    if (operation.isMap()) {
                        String route = path.replaceAll("\\{[^}]*}", "{}");
                        operations.put(new Operation(method.toUpperCase(Locale.ROOT), route), operation);
                    }
                }));
    }

    static OpenApi load() {
        return new OpenApi(readJson(Needs.shared("data/tfe/openapi.json")));
    }

    static Value readJson(Path file) {
        try {
            return Json.parse(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean describes(Operation operation) {
        return operations.containsKey(operation);
    }

    /** The schema of each query parameter, by name. */
    Map<String, Value> queryParameters(Operation operation) {
        Map<String, Value> schemas = new LinkedHashMap<>();
        for (Value reference : list(operations.get(operation), "parameters")) {
            Value parameter = resolve(reference);
            if (parameter.get("in").asString().equals("query")) {
                schemas.put(
                        parameter.get("name").asString(),
                        resolve(parameter.find("schema").orElse(Value.emptyMap())));
            }
        }
        return schemas;
    }

    Optional<Value> requestSchema(Operation operation) {
        return operations.get(operation).find("requestBody").flatMap(this::jsonSchema);
    }

    Optional<Value> response(Operation operation, int status) {
        return operations.get(operation).get("responses").find(Value.pathOf(Integer.toString(status)));
    }

    /** The schema of a request's or a response's body, if that is JSON. */
    Optional<Value> jsonSchema(Value message) {
        return resolve(message).find("content").stream()
                .flatMap(content -> content.asMap().entrySet().stream())
                .filter(content -> content.getKey().endsWith("json"))
                .flatMap(content -> content.getValue().find("schema").stream())
                .findFirst();
    }

    Optional<Value> schema(String name) {
        return document.find(Value.pathOf("components", "schemas", name));
    }

    /** A schema's properties, those of its {@code allOf} parts included. */
    Map<String, Value> properties(Value schema) {
        Value resolved = resolve(schema);
        Map<String, Value> properties = new LinkedHashMap<>();
        list(resolved, "allOf").forEach(part -> properties.putAll(properties(part)));
        resolved.find("properties").ifPresent(own -> properties.putAll(own.asMap()));
        return properties;
    }

    Value resolve(Value node) {
        return node.find(Value.pathOf("$ref"))
                .map(reference -> reference.asString().substring("#/".length()).split("/", -1))
                .map(keys -> resolve(document.get(Value.pathOf(keys))))
                .orElse(node);
    }

    static List<Value> list(Value node, String key) {
        return node.find(key).map(Value::asList).orElse(List.of());
    }
}
