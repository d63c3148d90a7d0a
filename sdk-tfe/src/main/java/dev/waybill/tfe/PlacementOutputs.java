package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.pipeline.Cluster;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitResult;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Inside a real Kratix, finds the outputs of the run that an earlier pipeline's files led to. Kratix commits only after
 * that pipeline has ended, so this belongs in a later one.
 *
 * <pre>{@code
 * PlacementOutputs.ofPipeline("configure").step(sdk).ifPresent(byDestination -> ...);
 * }</pre>
 *
 * <p>The pipeline needs to list {@code workplacements}, get {@code destinations}, and get each Secret that a
 * Destination's {@code kratix.io/tf-credentials} annotation names. Immutable.
 */
public final class PlacementOutputs {
    private static final String KRATIX = "platform.kratix.io/v1alpha1";
    private static final String CREDENTIALS = "kratix.io/tf-credentials";
    private static final String STATUS_KEY = "terraformRuns";
    private static final int STATUS_VERSION = 1;
    private static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    private final String pipeline;
    private final Consumer<TfeClient.Builder> clientSettings;

    private PlacementOutputs(String pipeline, Consumer<TfeClient.Builder> clientSettings) {
        this.pipeline = pipeline;
        this.clientSettings = clientSettings;
    }

    /** Follows the files that the pipeline of this name wrote for the same request. */
    public static PlacementOutputs ofPipeline(String pipeline) {
        return new PlacementOutputs(pipeline, client -> {});
    }

    /** A copy with further settings for each client, such as a private certificate authority. */
    public PlacementOutputs withClient(Consumer<TfeClient.Builder> settings) {
        return new PlacementOutputs(pipeline, settings);
    }

    /**
     * Looks once, and never confirms a run. Progress is kept in the request's status, under {@code terraformRuns}.
     *
     * @return each workspace's outputs, other requests' included, by destination name; or empty, after writing
     *     retry-after, while Kratix or a run has not finished
     * @throws RunException if a run failed, or none will come
     * @throws WaybillException if a run was discarded, or the cluster or a workspace cannot be read
     */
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
            UnitResult result = follow(cluster, destination, commit.get(), earlier);
            if (result.retryAfter().isPresent()) {
                result.checkpoint().ifPresent(checkpoint -> memory.put(name, seen.with("checkpoint", checkpoint)));
                waitingFor = "Waiting for the run of commit " + commit.get() + ". " + result.message();
            } else {
                outputs.put(destination, result.outputs());
            }
        }
        sdk.updateStatus(
                status -> status.set(STATUS_KEY + ".version", STATUS_VERSION).set(STATUS_KEY + ".placements", memory));
        return waitingFor.isEmpty() ? Optional.of(Collections.unmodifiableMap(outputs)) : retry(sdk, waitingFor);
    }

    private UnitResult follow(Cluster cluster, String destination, String sha, Value earlier) {
        DeliveredCommit commit = DeliveredCommit.of(sha);
        return workspaceOf(cluster, destination)
                .step(
                        earlier.find("checkpoint")
                                .map(Value::asString)
                                .map(commit::withCheckpoint)
                                .orElse(commit),
                        clientSettings);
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
        if (!memory.isNull() && memory.get("version").asInt() > STATUS_VERSION) {
            throw memory.invalid("was written by a newer Waybill; upgrade this pipeline's image");
        }
        return memory;
    }

    private static Optional<Map<String, Outputs>> retry(KratixSdk sdk, String message) {
        sdk.writeRetryAfter(RETRY_AFTER, message.strip());
        return Optional.empty();
    }
}
