package dev.waybill.flow.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A block at the top of a Terraform file.
 *
 * @param arguments each argument's text if it is a plain string, and otherwise the empty string
 */
record Declaration(String type, List<String> labels, Map<String, String> arguments) {
    private static final Map<String, Integer> LABELS = Map.of(
            "resource",
            2,
            "data",
            2,
            "ephemeral",
            2,
            "module",
            1,
            "output",
            1,
            "variable",
            1,
            "provider",
            1,
            "locals",
            0);

    /** The blocks of a {@code .tf} or {@code .tf.json} file. Of a malformed one, as many as can be made out: Terraform will judge it. */
    static List<Declaration> in(String file, byte[] content) {
        if (!file.endsWith(".json")) {
            return HclScanner.scan(new String(content, UTF_8)).stream()
                    .map(HclScanner.Span::declaration)
                    .toList();
        }
        List<Declaration> found = new ArrayList<>();
        parse(content)
                .ifPresent(json -> entries(json, (type, value) -> {
                    if (LABELS.containsKey(type)) {
                        collect(type, List.of(), value, found);
                    }
                }));
        return found;
    }

    static Optional<Value> parse(byte[] json) {
        try {
            return Optional.of(Json.parse(json));
        } catch (InvalidInputException malformed) {
            return Optional.empty();
        }
    }

    private static void collect(String type, List<String> labels, Value json, List<Declaration> found) {
        if (labels.size() < LABELS.getOrDefault(type, 0)) {
            entries(
                    json,
                    (label, below) -> collect(
                            type,
                            Stream.concat(labels.stream(), Stream.of(label)).toList(),
                            below,
                            found));
            return;
        }
        Map<String, String> arguments = new HashMap<>();
        entries(json, (name, value) -> arguments.put(name, value.isString() ? value.asString() : ""));
        found.add(new Declaration(type, labels, arguments));
    }

    /** Terraform takes a list of objects wherever it takes one. */
    private static void entries(Value json, BiConsumer<String, Value> action) {
        if (json.isMap()) {
            json.asMap().forEach(action);
        } else if (json.isList()) {
            json.asList().forEach(item -> entries(item, action));
        }
    }

    boolean is(String wanted) {
        return type.equals(wanted) && labels.size() == LABELS.getOrDefault(wanted, 0);
    }

    String name() {
        return String.join(".", labels);
    }

    String address() {
        return type.equals("resource") ? name() : type + "." + name();
    }

    String argument(String name) {
        return arguments.getOrDefault(name, "");
    }
}
