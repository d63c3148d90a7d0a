package dev.waybill.tfe.internal.kratix;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.pipeline.Cluster;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.commit.WantedCommit;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.RunFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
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

    private static final Duration KRATIX_TIMEOUT = Duration.ofHours(1);

    /** Empty, after writing retry-after, while Kratix or a run has not finished; and for good in a dry run. */
    public Optional<Map<String, Outputs>> step(KratixSdk sdk, Clock clock) {
        if (sdk.isDryRun()) {
            return Optional.empty();
        }
        Value before = readMemory(sdk);
        Optional<Value> work = findWork(sdk);
        List<Placement> placements =
                work.map(found -> placementsOf(found, sdk.cluster())).orElse(List.of());
        Map<String, Value> memory = new TreeMap<>();
        Map<String, Outputs> outputs = new TreeMap<>();
        String forKratix = "";
        String forRun = "";
        if (placements.isEmpty()) {
            forKratix = "Waiting for Kratix to schedule the output of the pipeline " + pipeline;
            before.find("placements").map(Value::asMap).ifPresent(memory::putAll);
        }
        for (Placement placement : placements) {
            Value earlier =
                    before.find(Value.pathOf("placements", placement.name())).orElse(Value.emptyMap());
            Optional<String> commit = placement.commit().filter(sha -> !isForOtherFiles(sha, placement, earlier));
            if (commit.isEmpty()) {
                // Kept, or the next step would take the old commit for a new one.
                memory.put(placement.name(), earlier);
                forKratix = "Waiting for Kratix to write to the destination " + placement.destination();
                continue;
            }
            Value seen = Value.emptyMap().with("commit", commit.get()).with("generation", placement.workGeneration());
            // Kratix may not say which generation a versionID is for, so one seen only once may be the last one's.
            boolean isSettled = earlier.without("checkpoint").without("content").equals(seen);
            memory.put(placement.name(), seen.with("content", placement.content()));
            if (!isSettled) {
                forRun = "Waiting for the run of commit " + commit.get();
                continue;
            }
            WantedCommit wanted = WantedCommit.of(
                    commit.get(),
                    earlier.find("checkpoint").map(Value::asString).orElse(null));
            UnitResult result =
                    workspaceOf(sdk.cluster(), placement.destination()).step(wanted, clientSettings);
            if (result.retryAfter().isPresent()) {
                result.checkpoint()
                        .ifPresent(text -> memory.computeIfPresent(
                                placement.name(), (name, kept) -> kept.with("checkpoint", text)));
                forRun = "Waiting for the run of commit " + commit.get() + ". " + result.message();
            } else {
                outputs.put(placement.destination(), result.outputs());
            }
        }
        Value progress = Value.emptyMap().with("version", FORMAT.newest()).with("placements", memory);
        Value saved = forKratix.isEmpty()
                ? progress
                : progress.with("waiting", waitOnKratix(forKratix, generations(sdk, work), before, clock));
        sdk.updateStatus(status -> status.set(STATUS_KEY, saved));
        String waitingFor = forKratix.isEmpty() ? forRun : forKratix;
        return waitingFor.isEmpty() ? Optional.of(Collections.unmodifiableMap(outputs)) : retry(sdk, waitingFor);
    }

    /** When Kratix cannot reach Git, a placement keeps its old commit and shows no sign of trouble. */
    private static boolean isForOtherFiles(String commit, Placement placement, Value earlier) {
        if (!earlier.find("commit").equals(Optional.of(Value.of(commit)))) {
            return false;
        }
        // The first release kept no digest.
        return earlier.find("content")
                .map(content -> !content.asString().equals(placement.content()))
                .orElseGet(() ->
                        placement.isWholeWork() && earlier.get("generation").asLong() != placement.workGeneration());
    }

    /** When the wait began, which each change to the request or its Work starts afresh. Throws once it is too long. */
    private static Value waitOnKratix(String waitingFor, String generations, Value before, Clock clock) {
        Instant since = before.find("waiting")
                .filter(wait -> wait.get("generations").asString().equals(generations))
                .map(wait -> wait.get("since").asInstant())
                .orElseGet(clock::instant);
        if (new Deadline(clock, since, KRATIX_TIMEOUT).hasPassed()) {
            String message = "Gave up after " + GoDuration.format(KRATIX_TIMEOUT) + " (" + waitingFor + ")."
                    + " Check the Work, its Destination and their state store. If the repository held these very files"
                    + " already, Kratix makes no commit: remove " + STATUS_KEY + " from the request's status.";
            throw Failures.get()
                    .runFailed(
                            new RunFailure(RunException.Reason.TIMED_OUT, message, List.of(), null, null, null), null);
        }
        return Value.emptyMap().with("generations", generations).with("since", since.toString());
    }

    private static String generations(KratixSdk sdk, Optional<Value> work) {
        return sdk.readResourceInput().getValue("metadata.generation", 0).asLong() + "/"
                + work.map(found -> found.get("metadata.generation").asLong()).orElse(0L);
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

    private static List<Placement> placementsOf(Value work, Cluster cluster) {
        Map<String, String> labels =
                Map.of("kratix.io/work", work.get("metadata.name").asString());
        return cluster
                .list(KRATIX, "workplacements", work.get("metadata.namespace").asString(), labels)
                .stream()
                .filter(placement -> !placement.has("metadata.deletionTimestamp"))
                .map(placement -> new Placement(placement, work))
                .toList();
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
