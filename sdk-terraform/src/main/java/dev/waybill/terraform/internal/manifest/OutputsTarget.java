package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The Secret or ConfigMap in which outputs are published, and their form there.
 *
 * @param keys maps a key to its output; empty for all of them
 * @param chosen which of all of them to take, by name
 * @param typed whether a value that is no string comes with its type
 */
public record OutputsTarget(
        String kind,
        String name,
        Map<String, String> keys,
        Map<String, String> labels,
        Map<String, String> annotations,
        Predicate<String> chosen,
        boolean typed) {
    private static final String TYPE_SUFFIX = "__type";

    /** Terraform-Operator's form: the values alone, under the outputs' own names. */
    static OutputsTarget bare(String kind, String name, Predicate<String> chosen) {
        return new OutputsTarget(kind, name, Map.of(), Map.of(), Map.of(), chosen, false);
    }

    /** The object's entries; empty if there are no outputs, in which case an older object is to be left alone. */
    public Optional<Inputs> encode(Outputs outputs) {
        if (outputs.isEmpty()) {
            return Optional.empty();
        }
        boolean isSecret = kind.equals(ManifestObjects.SECRET);
        Map<String, Output> selected = new TreeMap<>();
        keys.forEach((key, output) -> selected.put(key, outputs.get(output)));
        if (keys.isEmpty()) {
            outputs.filter(output -> chosen.test(output.name()) && (isSecret || !output.isSensitive()))
                    .forEach(output -> selected.put(output.name(), output));
        }
        selected.values().removeIf(output -> output.reveal().isNull());
        Inputs.Builder encoded = Inputs.builder();
        selected.forEach((key, output) -> {
            if (typed && selected.containsKey(key + TYPE_SUFFIX)) {
                throw new InvalidInputException(
                        "The output " + Text.quote(key + TYPE_SUFFIX) + " would be taken for the type of "
                                + Text.quote(key) + " in Secret " + Text.quote(name) + ". Rename it.");
            }
            encoded.put(key, output.isSensitive() ? output.secret() : output.text());
            if (typed && !output.reveal().isString()) {
                encoded.put(
                        key + TYPE_SUFFIX,
                        output.type().orElse(Value.of("dynamic")).toJson());
            }
        });
        return Optional.of(encoded.build());
    }

    /** The typed outputs in a Secret's entries. */
    public static Outputs decode(Inputs entries) {
        List<Output> outputs = new ArrayList<>();
        for (String key : entries.names()) {
            if (key.endsWith(TYPE_SUFFIX)
                    && entries.names().contains(key.substring(0, key.length() - TYPE_SUFFIX.length()))) {
                continue;
            }
            Value value = entries.names().contains(key + TYPE_SUFFIX) ? parse(entries, key) : entries.reveal(key);
            outputs.add(entries.isSensitive(key) ? Output.sensitive(key, value) : Output.of(key, value));
        }
        return Outputs.of(outputs);
    }

    private static Value parse(Inputs entries, String key) {
        try {
            return Json.parse(entries.reveal(key).asString());
        } catch (InvalidInputException quotesTheSecret) {
            throw new InvalidInputException(
                    "The Secret's key " + Text.quote(key) + " has a type beside it, but is not JSON."
                            + " Correct it, or remove " + Text.quote(key + TYPE_SUFFIX) + ".");
        }
    }
}
