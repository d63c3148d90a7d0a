package dev.waybill.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.pipeline.GroupVersionKind;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.PromiseSelectors;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.schema.RequestSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a pipeline as Kratix would, in temporary directories and with no cluster.
 *
 * <pre>{@code
 * @RegisterExtension
 * final PipelineFixture kratix = PipelineFixture.builder().destinations(destinations).build();
 *
 * @Test
 * void routesByTeam() {
 *     assertThat(kratix.configure(request, new BucketPipeline())).hasOutput("bucket.tf").isScheduledTo("mobile");
 * }
 * }</pre>
 *
 * <p>Each run has directories of its own, removed after the test, or on {@link #close} outside JUnit. Thread-safe.
 */
public final class PipelineFixture implements AfterEachCallback, AutoCloseable {
    private final String promise;
    private final String pipeline;
    private final Map<String, String> environment;
    private final PromiseSelectors promiseSelectors;
    private final Scheduler scheduler;
    private final @Nullable RequestSchema schema;
    private final Map<String, Resource> admitted = new ConcurrentHashMap<>();
    private final Queue<TempDirectory> directories = new ConcurrentLinkedQueue<>();

    private PipelineFixture(Builder builder) {
        promise = builder.promise;
        pipeline = builder.pipeline;
        environment = Map.copyOf(builder.environment);
        promiseSelectors = builder.promiseSelectors;
        scheduler = Scheduler.of(builder.destinations);
        schema = builder.schema;
    }

    /** Starts with no destinations. */
    public static Builder builder() {
        SameRelease.require();
        return new Builder();
    }

    /**
     * Runs a configure workflow: each container in turn on the same directories, and then the checks that Kratix makes
     * on what they wrote. A failure is in the result and is not thrown.
     *
     * @param input the YAML of a request, or of a Promise for a Promise workflow
     */
    public PipelineResult configure(String input, Pipeline... containers) {
        return run("configure", input, containers);
    }

    /** Like {@link #configure}, for a delete workflow, whose output Kratix does not schedule. */
    public PipelineResult delete(String input, Pipeline... containers) {
        return run("delete", input, containers);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    /** Forgets the runs so far, and removes their directories. The fixture stays usable. */
    @Override
    public void close() {
        admitted.clear();
        for (TempDirectory directory = directories.poll(); directory != null; directory = directories.poll()) {
            directory.close();
        }
    }

    private PipelineResult run(String action, String input, Pipeline[] containers) {
        Resource object = Resource.of(Yaml.standard().parse(input, "The pipeline's input"));
        TempDirectory directory = TempDirectory.create("waybill-pipeline-");
        directories.add(directory);
        Path root = directory.path();
        Disk.writeAtomically(root.resolve("input/object.yaml"), input.getBytes(UTF_8));
        Disk.createDirectories(root.resolve("output"));
        Disk.createDirectories(root.resolve("metadata"));
        LiveStatus live = new LiveStatus(object.getStatus().get(""));
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(root.resolve("input"))
                .outputDir(root.resolve("output"))
                .metadataDir(root.resolve("metadata"))
                .serviceAccountDir(root.resolve("serviceaccount"))
                .environment(variables(action, object))
                .statusPublisher(live)
                .build();
        List<Pipeline> steps = new ArrayList<>(List.of(containers));
        RequestSchema api = schema;
        if (api != null && sdk.isResourceWorkflow()) {
            steps.add(0, first -> admit(api, first));
        }
        return new PipelineResult(sdk, live, steps, () -> scheduler.schedule(work(sdk)));
    }

    /** Stands for the API server, which a request passes before any container sees it. */
    private void admit(RequestSchema api, KratixSdk sdk) {
        String key = sdk.objectNamespace() + "/" + sdk.objectName();
        Resource given = sdk.readResourceInput();
        Resource previous = sdk.isDeleteAction() ? admitted.remove(key) : admitted.get(key);
        Resource request = previous == null || sdk.isDeleteAction() ? api.admit(given) : api.admit(given, previous);
        if (sdk.isConfigureAction()) {
            admitted.put(key, request);
        }
        Disk.writeAtomically(
                sdk.inputDir().resolve("object.yaml"),
                Yaml.standard().write(request.getValue("")).getBytes(UTF_8));
    }

    private Work work(KratixSdk sdk) {
        Work.Builder work = Work.builder()
                .promise(sdk.promiseName())
                .pipeline(sdk.pipelineName())
                .dryRun(sdk.isDryRun())
                .promiseSelectors(promiseSelectors)
                .readPipeline(sdk.outputDir(), sdk.metadataDir());
        return (sdk.isPromiseWorkflow() ? work.dependency() : work.resource(sdk.objectNamespace(), sdk.objectName()))
                .build();
    }

    private Map<String, String> variables(String action, Resource object) {
        GroupVersionKind type = object.getGroupVersionKind();
        boolean isPromise = type.kind().equals("Promise") && type.group().equals("platform.kratix.io");
        String namespace = object.getNamespace().isEmpty() ? "default" : object.getNamespace();
        Map<String, String> variables = new HashMap<>();
        variables.put("KRATIX_WORKFLOW_ACTION", action);
        variables.put("KRATIX_WORKFLOW_TYPE", isPromise ? "promise" : "resource");
        variables.put("KRATIX_PROMISE_NAME", isPromise ? object.getName() : promise);
        variables.put("KRATIX_PIPELINE_NAME", pipeline);
        variables.put("KRATIX_OBJECT_GROUP", type.group());
        variables.put("KRATIX_OBJECT_VERSION", type.version());
        variables.put("KRATIX_OBJECT_KIND", type.kind());
        variables.put("KRATIX_OBJECT_NAME", object.getName().isEmpty() ? "example" : object.getName());
        variables.put("KRATIX_OBJECT_NAMESPACE", isPromise ? "" : namespace);
        variables.put("KRATIX_CRD_PLURAL", type.kind().toLowerCase(Locale.ROOT) + "s");
        variables.put("KRATIX_CLUSTER_SCOPED", String.valueOf(isPromise));
        variables.putAll(environment);
        return variables;
    }

    /** Describes the platform that the pipeline runs on. Not thread-safe. */
    public static final class Builder {
        private final Map<String, String> environment = new HashMap<>();
        private final List<Destination> destinations = new ArrayList<>();
        private String promise = "promise";
        private String pipeline = "pipeline";
        private PromiseSelectors promiseSelectors = PromiseSelectors.of(List.of());
        private @Nullable RequestSchema schema;

        private Builder() {}

        /**
         * The Promise's API. A request is then given its defaults, and fails where the API server would refuse it. One
         * with the name of an earlier request of the same test counts as a change to it. None by default.
         *
         * @since 0.2
         */
        public Builder schema(RequestSchema schema) {
            this.schema = schema;
            return this;
        }

        /** The name of the Promise that requests belong to; {@code promise} by default. */
        public Builder promise(String name) {
            promise = name;
            return this;
        }

        /** The pipeline's name; {@code pipeline} by default. */
        public Builder pipeline(String name) {
            pipeline = name;
            return this;
        }

        /** The Promise's own selectors; none by default. */
        public Builder promiseSelectors(PromiseSelectors selectors) {
            promiseSelectors = selectors;
            return this;
        }

        /** Adds places for the output to be scheduled to. */
        public Builder destinations(Collection<Destination> destinations) {
            this.destinations.addAll(destinations);
            return this;
        }

        /**
         * Adds to or overrides the variables that are derived from the input, for example with {@code KRATIX_DRY_RUN}.
         * The test process's own environment is never passed on, so a pipeline cannot reach a real cluster.
         */
        public Builder environment(Map<String, String> variables) {
            environment.putAll(variables);
            return this;
        }

        /** Touches no file. */
        public PipelineFixture build() {
            return new PipelineFixture(this);
        }
    }
}
