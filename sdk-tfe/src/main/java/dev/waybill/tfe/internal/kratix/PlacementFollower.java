package dev.waybill.tfe.internal.kratix;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.pipeline.Cluster;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.commit.WantedCommit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Takes a pipeline's placements to their runs' outputs, one step for each run of a later pipeline. */
public record PlacementFollower(String pipeline, Consumer<TfeClient.Builder> clientSettings) {
    private static final String KRATIX = "platform.kratix.io/v1alpha1";
    private static final String CREDENTIALS = "kratix.io/tf-credentials";
    private static final String STATUS_KEY = "terraformRuns";
    private static final StoredFormat FORMAT = new StoredFormat(1, "To go on, upgrade this pipeline's image.");

    /** Empty, after writing retry-after, while Kratix or a run has not finished. */
    public Optional<Map<String, Outputs>> step(KratixSdk sdk) {
        Cluster cluster = sdk.cluster();
        Optional<Value> work = findWork(sdk);
        List<Value> placements = work.map(found -> placementsOf(found, cluster)).orElse(List.of());
        if (work.isEmpty() || placements.isEmpty()) {
            return retry(sdk, "Waiting for Kratix to schedule the output of the pipeline " + pipeline);
        }
        long generation = work.get().get("metadata.generation").asLong();
        Value before = readMemory(sdk);
        Map<String, Value> memory = new TreeMap<>();
        Map<String, Outputs> outputs = new TreeMap<>();
        String waitingFor = "";
        for (Value placement : placements) {
            String name = placement.get("metadata.name").asString();
            String destination = placement.get("spec.targetDestinationName").asString();
            Optional<String> commit = writtenCommit(placement, generation);
            if (commit.isEmpty()) {
                waitingFor = "Waiting for Kratix to write to the destination " + destination;
                continue;
            }
            Value seen = Value.emptyMap().with("commit", commit.get()).with("generation", generation);
            Value earlier = before.find(Value.pathOf("placements", name)).orElse(Value.NULL);
            memory.put(name, seen);
            // Kratix does not say which generation a versionID is for, so one seen only once may be the last one's.
            if (!earlier.isMap() || !earlier.without("checkpoint").equals(seen)) {
                waitingFor = "Waiting for the run of commit " + commit.get();
                continue;
            }
            WantedCommit wanted = WantedCommit.of(
                    commit.get(),
                    earlier.find("checkpoint").map(Value::asString).orElse(null));
            UnitResult result = workspaceOf(cluster, destination).step(wanted, clientSettings);
            if (result.retryAfter().isPresent()) {
                result.checkpoint().ifPresent(checkpoint -> memory.put(name, seen.with("checkpoint", checkpoint)));
                waitingFor = "Waiting for the run of commit " + commit.get() + ". " + result.message();
            } else {
                outputs.put(destination, result.outputs());
            }
        }
        sdk.updateStatus(
                status -> status.set(STATUS_KEY + ".version", FORMAT.newest()).set(STATUS_KEY + ".placements", memory));
        return waitingFor.isEmpty() ? Optional.of(Collections.unmodifiableMap(outputs)) : retry(sdk, waitingFor);
    }

    private Optional<Value> findWork(KratixSdk sdk) {
        Map<String, String> labels = Map.of(
                "kratix.io/promise-name", sdk.promiseName(),
                "kratix.io/resource-name", sdk.objectName(),
                "kratix.io/pipeline-name", pipeline);
        return sdk.cluster().list(KRATIX, "works", sdk.objectNamespace(), labels).stream()
                .filter(work -> !work.has(Value.pathOf("metadata", "labels", "kratix.io/dry-run")))
                .findFirst();
    }

    private static List<Value> placementsOf(Value work, Cluster cluster) {
        Map<String, String> labels =
                Map.of("kratix.io/work", work.get("metadata.name").asString());
        return cluster
                .list(KRATIX, "workplacements", work.get("metadata.namespace").asString(), labels)
                .stream()
                .filter(placement -> !placement.has("metadata.deletionTimestamp"))
                .toList();
    }

    /** Empty while the placement lags its Work, or its last write failed. Older releases record no generation. */
    private static Optional<String> writtenCommit(Value placement, long workGeneration) {
        boolean current = placement.find("spec.generation").map(Value::asLong).orElse(workGeneration) == workGeneration;
        boolean failing = placement.find("status.conditions").map(Value::asList).orElse(List.of()).stream()
                .anyMatch(condition -> condition.find("type").equals(Optional.of(Value.of("WriteSucceeded")))
                        && condition.find("status").equals(Optional.of(Value.of("False"))));
        return placement.find("status.versionID").map(Value::asString).filter(sha -> current && !failing);
    }

    private static DestinationWorkspace workspaceOf(Cluster cluster, String destination) {
        String where = "The annotation " + CREDENTIALS + " of the Destination " + destination;
        String annotation = cluster.read(KRATIX, "destinations", "", destination)
                .flatMap(found -> found.find(Value.pathOf("metadata", "annotations", CREDENTIALS)))
                .orElseThrow(() -> new InvalidInputException(
                        where + " is missing; set it to {\"namespace\": ..., \"name\": ...} of a Secret"))
                .asString();
        Value reference = Json.parse(annotation, where);
        String namespace = reference.get("namespace").asString();
        String name = reference.get("name").asString();
        return DestinationWorkspace.fromSecret(cluster.read("v1", "secrets", namespace, name)
                .orElseThrow(() -> new InvalidInputException(
                        where + " names the Secret " + namespace + "/" + name + ", which does not exist")));
    }

    private static Value readMemory(KratixSdk sdk) {
        Value memory = sdk.readResourceInput().getStatus().find(STATUS_KEY).orElse(Value.NULL);
        if (!memory.isNull()) {
            FORMAT.require("The status's " + STATUS_KEY, memory);
        }
        return memory;
    }

    private static Optional<Map<String, Outputs>> retry(KratixSdk sdk, String message) {
        sdk.writeRetryAfter(DestinationWorkspace.RETRY_AFTER, message.strip());
        return Optional.empty();
    }
}
