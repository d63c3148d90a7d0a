package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.kubernetes.internal.pass.OutputKeys;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.PublishedOutputs;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes outputs to their Secret or ConfigMap. The data is replaced whole, and others' labels and annotations stay. */
final class OutputObjects {
    private OutputObjects() {}

    /** Returns a sentence about the outputs that were left out, or nothing. */
    static String write(Neighbours neighbours, PublishedOutputs outputs) {
        boolean secret = outputs.kind().equals(ResourceType.SECRET.kind());
        Map<String, String> data = new TreeMap<>();
        outputs.data().forEach((key, value) -> data.put(key, secret ? Neighbours.encode(value) : value.reveal()));
        List<String> leftOut =
                data.keySet().stream().filter(key -> !OutputKeys.isAllowed(key)).toList();
        leftOut.forEach(data::remove);
        neighbours.write(secret ? ResourceType.SECRET : ResourceType.CONFIG_MAP, outputs.name(), object -> {
            Value marked = merge(merge(object, "labels", outputs.labels()), "annotations", outputs.annotations());
            return data.isEmpty() ? marked.without("data") : marked.with("data", data);
        });
        return OutputKeys.explain(leftOut);
    }

    /** Keeps {@code status.outputs} as {@code writeOutputsToStatus} asks: without sensitive ones, or absent. */
    static void writeToStatus(Pass pass, Outputs outputs) {
        pass.status(
                "outputs",
                ManifestReader.read(pass.object())
                        .statusOutputs
                        .flatMap(target -> target.encode(outputs))
                        .map(UnitDescription::revealed)
                        .orElse(null));
    }

    /** For a state whose last output has gone or turned null. It makes no object. */
    static void empty(Neighbours neighbours, Dialect.OutputsObject object) {
        if (neighbours
                .find(object.type(), object.name())
                .filter(neighbours::isOurs)
                .isPresent()) {
            neighbours.write(object.type(), object.name(), found -> found.without("data"));
        }
    }

    private static Value merge(Value object, String field, Map<String, String> entries) {
        Value merged = object;
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            merged = merged.with(Value.pathOf("metadata", field, entry.getKey()), entry.getValue());
        }
        return merged;
    }
}
