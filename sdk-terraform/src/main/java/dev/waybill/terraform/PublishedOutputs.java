package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The Secret or ConfigMap in which a {@link TerraformManifest}'s own controller would publish its outputs.
 *
 * <p>A string is stored as it is, and anything else as JSON. In a Secret the latter comes with a second key, {@code
 * KEY__type}, that holds its Terraform type. A ConfigMap never holds a sensitive output.
 */
public final class PublishedOutputs {
    private static final String TYPE_SUFFIX = "__type";

    private final ManifestSpec.OutputsTarget target;
    private final Inputs entries;

    PublishedOutputs(ManifestSpec.OutputsTarget target, Outputs outputs) {
        this.target = target;
        boolean isSecret = target.kind().equals(ManifestObjects.SECRET);
        Map<String, Output> selected = new TreeMap<>();
        target.keys().forEach((key, output) -> selected.put(key, outputs.get(output)));
        if (target.keys().isEmpty()) {
            outputs.filter(output -> isSecret || !output.isSensitive())
                    .forEach(output -> selected.put(output.name(), output));
        }
        Inputs.Builder encoded = Inputs.builder();
        selected.forEach((key, output) -> {
            if (isSecret && selected.containsKey(key + TYPE_SUFFIX)) {
                throw new InvalidInputException(
                        "The output " + Text.quote(key + TYPE_SUFFIX) + " would be taken for the type of "
                                + Text.quote(key) + " in Secret " + Text.quote(target.name()) + ". Rename it.");
            }
            encoded.put(key, output.isSensitive() ? output.secret() : output.text());
            if (isSecret && !output.reveal().isString()) {
                encoded.put(
                        key + TYPE_SUFFIX,
                        output.type().orElse(Value.of("dynamic")).toJson());
            }
        });
        entries = encoded.build();
    }

    /** The typed outputs in a Secret's entries. */
    static Outputs decode(Inputs entries) {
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

    /** {@code Secret} or {@code ConfigMap}. */
    public String kind() {
        return target.kind();
    }

    /** The object's name, in the manifest's namespace. */
    public String name() {
        return target.name();
    }

    /** The labels that the manifest asks for. */
    public Map<String, String> labels() {
        return target.labels();
    }

    /** The annotations that the manifest asks for. */
    public Map<String, String> annotations() {
        return target.annotations();
    }

    /** The whole of the object's data, in key order and not in base64. */
    public Map<String, Secret> data() {
        Map<String, Secret> data = new TreeMap<>();
        entries.names()
                .forEach(key -> data.put(key, Secret.of(entries.reveal(key).asString())));
        return Collections.unmodifiableMap(data);
    }

    Inputs entries() {
        return entries;
    }

    @Override
    public String toString() {
        return kind() + " " + name() + " " + entries.names();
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
