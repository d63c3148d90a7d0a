package dev.waybill.flow.internal.steps;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.Rendered;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.GroupVersionKind;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a request's pipelines in this process, each as Kratix would start its container. */
final class Pipelines {
    private Pipelines() {}

    static void run(Journey journey) {
        List<WorkId> works = journey.pipelines().stream().map(journey::workId).toList();
        if (!journey.intent().isDelete()) {
            requireNoneLost(journey);
            Resource request = admit(journey);
            for (WorkId work : works) {
                journey.progress()
                        .rendered
                        .put(
                                work.pipeline().orElseThrow(),
                                journey.engine().tracing().part("pipeline", () -> run(journey, request, work)));
            }
        }
        journey.progress().seal();
    }

    /** A renamed pipeline would make everything a second time, beside what the old name made. */
    private static void requireNoneLost(Journey journey) {
        Progress progress = journey.progress();
        for (String pipeline : progress.pipelines) {
            WorkId work = journey.workId(pipeline);
            if (!journey.pipelines().contains(pipeline)
                    && (progress.proposed
                            || !journey.settings().dispatcher().placements(work).isEmpty())) {
                throw new InvalidInputException("The request was delivered by the pipeline " + pipeline
                        + ", which the flow no longer has. Give the flow that pipeline again. To destroy what it made,"
                        + " delete the request, or call Dispatcher.withdraw for " + work + ".");
            }
        }
        progress.pipelines.clear();
        progress.pipelines.addAll(journey.pipelines());
    }

    private static Resource admit(Journey journey) {
        Resource request = journey.intent().request();
        Value previous = journey.progress().committed;
        return journey.settings()
                .schema()
                .map(schema -> previous == null ? schema.admit(request) : schema.admit(request, Resource.of(previous)))
                .orElse(request);
    }

    private static Rendered run(Journey journey, Resource request, WorkId id) {
        try (TempDirectory pod = TempDirectory.create("waybill-pipeline-")) {
            try {
                return run(journey, request, id, pod.path());
            } catch (InvalidInputException refused) {
                // The requester knows a field, but not this directory.
                throw new InvalidInputException(
                        Outages.describe(refused)
                                .replace(pod.path().resolve("object.yaml") + ": ", "")
                                .replace(pod.path() + File.separator, ""),
                        refused);
            } catch (Exception failure) {
                if (failure instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                throw new WaybillException(
                        "The pipeline " + id.pipeline().orElseThrow() + " failed: " + Outages.describe(failure),
                        failure);
            }
        }
    }

    private static Rendered run(Journey journey, Resource request, WorkId id, Path pod) throws Exception {
        Files.writeString(pod.resolve("object.yaml"), Yaml.standard().write(request.getValue("")));
        GroupVersionKind type = request.getGroupVersionKind();
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(pod)
                .outputDir(Files.createDirectory(pod.resolve("output")))
                .metadataDir(Files.createDirectory(pod.resolve("metadata")))
                // If this process is in a pod, its service account is not the pipeline's to use.
                .serviceAccountDir(pod)
                .statusPublisher(update -> {})
                .environment(Map.of(
                        "KRATIX_WORKFLOW_ACTION", "configure",
                        "KRATIX_WORKFLOW_TYPE", "resource",
                        "KRATIX_PROMISE_NAME", id.promise(),
                        "KRATIX_PIPELINE_NAME", id.pipeline().orElseThrow(),
                        "KRATIX_OBJECT_GROUP", type.group(),
                        "KRATIX_OBJECT_VERSION", type.version(),
                        "KRATIX_OBJECT_KIND", type.kind(),
                        "KRATIX_OBJECT_NAME", journey.name(),
                        "KRATIX_OBJECT_NAMESPACE", journey.namespace(),
                        "KRATIX_DRY_RUN", String.valueOf(journey.intent().isPreview())))
                .build();
        requireNonNull(journey.settings().pipelines().get(sdk.pipelineName())).run(sdk);
        Work work = Work.builder()
                .id(id)
                .readPipeline(sdk.outputDir(), sdk.metadataDir())
                .build();
        // An empty directory does not travel, and a selector may not name one that is missing.
        List<DestinationSelector> selectors = sdk.readDestinationSelectors().stream()
                .filter(selector -> selector.directory().equals(".")
                        || work.files().paths().stream().anyMatch(path -> path.startsWith(selector.directory() + "/")))
                .toList();
        return new Rendered(work.files(), selectors);
    }
}
