package dev.waybill.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.GoDuration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a container of a Kratix pipeline reads and writes.
 *
 * <pre>{@code
 * KratixSdk sdk = KratixSdk.create();
 * String team = sdk.readResourceInput().getValue("spec.team").asString();
 * sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team))));
 * }</pre>
 *
 * <p>Thread-safe, and holds nothing that needs closing. Every write is atomic and leaves files 0644 and directories
 * 0755 whatever the umask, because Kratix's own containers read them as another user. A refused write changes nothing.
 * The accessors for Kratix's variables give the empty string, or false, for one that is unset.
 */
public final class KratixSdk {
    private static final String OBJECT_FILE = "object.yaml";
    private static final String STATUS_FILE = "status.yaml";
    private static final String CONTROL_FILE = "workflow-control.yaml";

    private final Path inputDir;
    private final Path outputDir;
    private final Path metadataDir;
    private final Path serviceAccountDir;
    private final Map<String, String> environment;
    private final @Nullable StatusPublisher statusPublisher;
    private final Object statusLock = new Object();

    private KratixSdk(Builder builder) {
        inputDir = builder.inputDir;
        outputDir = builder.outputDir;
        metadataDir = builder.metadataDir;
        serviceAccountDir = builder.serviceAccountDir;
        environment = builder.environment;
        statusPublisher = builder.statusPublisher;
    }

    /** Uses the directories under {@code /kratix} and the process's environment. */
    public static KratixSdk create() {
        return builder().build();
    }

    /** Starts from what {@link #create} uses. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * The request, read afresh from {@code object.yaml}. An empty file gives an empty object.
     *
     * @throws InvalidInputException if the file is missing, malformed or not a map
     */
    public Resource readResourceInput() {
        return Resource.of(Yaml.standard().read(inputDir.resolve(OBJECT_FILE)));
    }

    /** The Promise, in a Promise workflow. It is read like a request, and has no namespace. */
    public Resource readPromiseInput() {
        return readResourceInput();
    }

    /** Like {@link #writeOutput(String, byte[])}, for text in UTF-8. */
    public void writeOutput(String path, String text) {
        writeOutput(path, text.getBytes(UTF_8));
    }

    /**
     * Writes a file to schedule, making its directories and replacing any file of that name.
     *
     * @throws InvalidInputException if the path is absolute, has a {@code ..} or {@code .git} segment, or leaves the
     *     output directory through a link
     */
    public void writeOutput(String path, byte[] content) {
        Disk.writeAtomically(Disk.resolveInside(outputDir, path), content);
    }

    /** The selectors written so far, as Kratix would read them but unchecked. Empty if there are none. */
    public List<DestinationSelector> readDestinationSelectors() {
        return SelectorsFile.read(metadataDir.resolve(SelectorsFile.NAME));
    }

    /**
     * Replaces the selectors.
     *
     * @throws InvalidInputException for anything that Kratix would refuse or misread later: a label of bad syntax, an
     *     entry with no labels, a repeated directory, or one that is not at the top of the output
     */
    public void writeDestinationSelectors(List<DestinationSelector> selectors) {
        SelectorRules.checkBeforeWriting(selectors, "Cannot write " + SelectorsFile.NAME);
        writeMetadata(SelectorsFile.NAME, SelectorsFile.toValue(selectors));
    }

    /** What this pipeline's containers have written to {@code status.yaml} so far; empty in the first. */
    public Status readStatus() {
        Path file = metadataDir.resolve(STATUS_FILE);
        return Files.notExists(file)
                ? Status.empty()
                : Status.of(Yaml.standard().read(file));
    }

    /**
     * Replaces {@code status.yaml}, and so drops what an earlier container wrote; {@link #updateStatus} keeps it. When
     * the pipeline ends, each top-level key replaces that key of the live status, and conditions merge by type.
     *
     * @throws InvalidInputException if there is a top-level key {@code kratix}, on which Kratix fails the pipeline
     */
    public void writeStatus(Status status) {
        synchronized (statusLock) {
            writeMetadata(STATUS_FILE, status.toCheckedValue());
        }
    }

    /** Reads {@code status.yaml}, applies the change and writes it back. If the change throws, nothing is written. */
    public void updateStatus(Consumer<Status> change) {
        synchronized (statusLock) {
            Status status = readStatus();
            change.accept(status);
            writeStatus(status);
        }
    }

    /**
     * Changes the live object's status now, without waiting for the pipeline to end, and leaves {@code status.yaml}
     * alone. Pass only your own keys: maps merge deeply, null removes a key, conditions merge by type, and any other
     * list is replaced. Kratix may run the pipeline again in response.
     *
     * @param resource the request or the Promise
     * @throws WaybillException if the process is not in a pipeline's pod, or the API server refuses or does not answer
     */
    public void publishStatus(Resource resource, Status status) {
        StatusPublisher publisher = statusPublisher != null ? statusPublisher : new PodStatusPublisher(cluster());
        publisher.publish(StatusPublisher.Update.of(resource, crdPlural(), status.toCheckedValue()));
    }

    /** The platform cluster, as the pod's service account may see it. No request is made until one is asked for. */
    public Cluster cluster() {
        return new Cluster(environment, serviceAccountDir);
    }

    /**
     * Suspends the workflow when this pipeline ends, until a person resumes it. Nothing new is scheduled, though the
     * status is still applied. Replaces an earlier {@link #writeRetryAfter}.
     *
     * @param message why, for the request's owner; may be empty
     */
    public void writeSuspend(String message) {
        writeControl("suspend", true, message);
    }

    /**
     * Suspends the workflow as {@link #writeSuspend} does, and has Kratix run this pipeline again after the delay.
     *
     * @throws InvalidInputException if the delay is not above zero
     */
    public void writeRetryAfter(Duration delay, String message) {
        if (delay.isNegative() || delay.isZero()) {
            throw new InvalidInputException("The delay before a retry must be above zero, but is " + delay);
        }
        writeControl("retryAfter", GoDuration.format(delay), message);
    }

    /** Holds {@code object.yaml}. */
    public Path inputDir() {
        return inputDir;
    }

    /** Holds the files to schedule. Kratix discards them in a delete workflow. */
    public Path outputDir() {
        return outputDir;
    }

    /** Kratix ignores files here that it does not know, so a pipeline's containers can pass data through it. */
    public Path metadataDir() {
        return metadataDir;
    }

    /** Kratix's {@code configure} or {@code delete}. */
    public String workflowAction() {
        return variable("KRATIX_WORKFLOW_ACTION");
    }

    /** Kratix's {@code resource} or {@code promise}, or another type as it was given. */
    public String workflowType() {
        return variable("KRATIX_WORKFLOW_TYPE");
    }

    /** Whether the object is being created or updated. */
    public boolean isConfigureAction() {
        return workflowAction().equals("configure");
    }

    /** Whether the object is being deleted. */
    public boolean isDeleteAction() {
        return workflowAction().equals("delete");
    }

    /** Whether the input is a request. */
    public boolean isResourceWorkflow() {
        return workflowType().equals("resource");
    }

    /** Whether the input is the Promise itself. */
    public boolean isPromiseWorkflow() {
        return workflowType().equals("promise");
    }

    /** Whether the output will only be previewed. A pipeline should then change nothing outside its directories. */
    public boolean isDryRun() {
        return variable("KRATIX_DRY_RUN").equals("true");
    }

    /** The Promise that this pipeline belongs to. */
    public String promiseName() {
        return variable("KRATIX_PROMISE_NAME");
    }

    /** This pipeline's name within its workflow. */
    public String pipelineName() {
        return variable("KRATIX_PIPELINE_NAME");
    }

    /** The input object's type, from the environment, so with no file read. */
    public GroupVersionKind objectGroupVersionKind() {
        return GroupVersionKind.of(
                variable("KRATIX_OBJECT_GROUP"), variable("KRATIX_OBJECT_VERSION"), variable("KRATIX_OBJECT_KIND"));
    }

    /** The input object's name, from the environment. */
    public String objectName() {
        return variable("KRATIX_OBJECT_NAME");
    }

    /** The input object's namespace, from the environment; empty for a Promise. */
    public String objectNamespace() {
        return variable("KRATIX_OBJECT_NAMESPACE");
    }

    /** The plural by which the API server knows the input object's kind. */
    public String crdPlural() {
        return variable("KRATIX_CRD_PLURAL");
    }

    /** True only for a Promise, since Kratix allows no request outside a namespace. */
    public boolean isClusterScoped() {
        return variable("KRATIX_CLUSTER_SCOPED").equals("true");
    }

    private String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    private void writeControl(String key, Object setting, String message) {
        Value control = Value.emptyMap().with(key, setting);
        writeMetadata(CONTROL_FILE, message.isEmpty() ? control : control.with("message", message));
    }

    private void writeMetadata(String name, Value content) {
        Disk.writeAtomically(
                metadataDir.resolve(name), Yaml.standard().write(content).getBytes(UTF_8));
    }

    /** Points the SDK somewhere other than a pod's usual places. Not thread-safe. */
    public static final class Builder {
        private Path inputDir = Path.of("/kratix/input");
        private Path outputDir = Path.of("/kratix/output");
        private Path metadataDir = Path.of("/kratix/metadata");
        private Path serviceAccountDir = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
        private Map<String, String> environment = System.getenv();
        private @Nullable StatusPublisher statusPublisher;

        private Builder() {}

        /** In place of {@code /kratix/input}. */
        public Builder inputDir(Path inputDir) {
            this.inputDir = inputDir;
            return this;
        }

        /** In place of {@code /kratix/output}. Made when first written to. */
        public Builder outputDir(Path outputDir) {
            this.outputDir = outputDir;
            return this;
        }

        /** In place of {@code /kratix/metadata}. Made when first written to. */
        public Builder metadataDir(Path metadataDir) {
            this.metadataDir = metadataDir;
            return this;
        }

        /** Where the pod's {@code token} and {@code ca.crt} are, if not where Kubernetes mounts them. */
        public Builder serviceAccountDir(Path serviceAccountDir) {
            this.serviceAccountDir = serviceAccountDir;
            return this;
        }

        /** In place of the process's whole environment. */
        public Builder environment(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
            return this;
        }

        /** In place of patching the object through the pod's service account. */
        public Builder statusPublisher(StatusPublisher statusPublisher) {
            this.statusPublisher = statusPublisher;
            return this;
        }

        /** Touches no file. */
        public KratixSdk build() {
            return new KratixSdk(this);
        }
    }
}
