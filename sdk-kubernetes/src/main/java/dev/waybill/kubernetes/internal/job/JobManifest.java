package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.PodLayout;
import dev.waybill.terraform.internal.description.PodRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes an object's Jobs: defaults, then the embedder's template, then the object's, then what a run cannot do without. */
final class JobManifest {
    static final String CONTAINER = "terraform";

    private static final String DEFAULT_ACCOUNT = "tf-runner";
    private static final String CLASS_PATH = "/app/classes:/app/libs/*";
    private static final Duration DEFAULT_GRACE = Duration.ofSeconds(330);

    /** The part of a pod's grace period that is kept for its report. */
    private static final Duration REPORTING = Duration.ofSeconds(30);

    /** For a Job that no controller comes back to. */
    private static final Duration FORGOTTEN = Duration.ofDays(1);

    private static final int NOT_ROOT = 65532;
    private static final Value RESTRICTED = Value.emptyMap()
            .with("runAsNonRoot", true)
            .with("runAsUser", NOT_ROOT)
            .with("runAsGroup", NOT_ROOT)
            .with("allowPrivilegeEscalation", false)
            .with("capabilities.drop", List.of("ALL"))
            .with("seccompProfile.type", "RuntimeDefault");

    /** Lists to which a later layer adds, replacing only the entries with the same value of this key. */
    private static final Map<String, String> KEYED_LISTS = Map.of(
            "containers", "name",
            "initContainers", "name",
            "volumes", "name",
            "env", "name",
            "imagePullSecrets", "name",
            "volumeMounts", "mountPath");

    /** Maps that a later layer replaces whole, since their fields must agree. */
    private static final Set<String> INDIVISIBLE = Set.of("securityContext", "resources", "affinity");

    private final JobSettings settings;
    private final PodRequest request;
    private final Value template;

    JobManifest(JobSettings settings, PodRequest request) {
        this.settings = settings;
        this.request = request;
        Value defaults = ofContainer(Value.emptyMap().with("env", List.of(Map.of("name", "LANG", "value", "C.UTF-8"))))
                .with("spec.serviceAccountName", DEFAULT_ACCOUNT)
                .with("spec.terminationGracePeriodSeconds", DEFAULT_GRACE.toSeconds());
        Value own = merged(Value.emptyMap().with("spec", request.pod()), ofContainer(request.container()))
                .with("metadata.labels", request.labels())
                .with("metadata.annotations", request.annotations())
                .with("spec.serviceAccountName", request.serviceAccount().orElse(null))
                .with(
                        "spec.terminationGracePeriodSeconds",
                        request.gracePeriod().map(Duration::toSeconds).orElse(null));
        template = merged(merged(defaults, settings.template()), own);
    }

    String account() {
        return template.get("spec.serviceAccountName").asString();
    }

    PodRequest.Keep keep() {
        return request.keep();
    }

    /** How long an interrupted Terraform gets. */
    Duration terraformsGrace() {
        Duration kept =
                podsGrace().dividedBy(2).compareTo(REPORTING) < 0 ? podsGrace().dividedBy(2) : REPORTING;
        return podsGrace().minus(kept);
    }

    /** @param inputs the sources of the volume with its parcels */
    Value write(JobName job, Map<String, String> labels, List<Value> inputs, Duration timeout) {
        List<Value> volumes = new ArrayList<>(List.of(
                volume("waybill-inputs").with("projected.sources", inputs),
                volume("waybill-work").with("emptyDir", Map.of())));
        List<Value> mounts = new ArrayList<>(List.of(
                mount("waybill-inputs", PodLayout.INPUTS).with("readOnly", true),
                mount("waybill-work", PodLayout.WORK)));
        List<Value> before = new ArrayList<>();
        Optional<String> ownImage = request.image().filter(image -> !image.equals(settings.image()));
        if (ownImage.isPresent()) {
            volumes.add(volume("waybill-tools").with("emptyDir", Map.of()));
            mounts.add(mount("waybill-tools", PodLayout.TOOLS).with("readOnly", true));
            before.add(container(settings.image(), java(), List.of("install"))
                    .with("name", "waybill")
                    // The image is the embedder's, who alone knows how the cluster lets it run.
                    .with(
                            "securityContext",
                            settings.template()
                                    .find("spec.containers[0].securityContext")
                                    .orElse(null))
                    .with(
                            "resources",
                            template.find("spec.containers[0].resources").orElse(Value.emptyMap()))
                    .with("volumeMounts", List.of(mount("waybill-tools", PodLayout.TOOLS))));
        }
        Value main = container(
                        ownImage.orElse(settings.image()),
                        ownImage.isPresent() ? List.of(PodLayout.LAUNCHER) : java(),
                        List.of("run", job.value()))
                .with("volumeMounts", mounts);
        Value pod = merged(
                template,
                ofContainer(main)
                        .with("metadata.labels", labels)
                        .with("spec.initContainers", before)
                        .with("spec.volumes", volumes)
                        .with("spec.restartPolicy", "Never")
                        .with("spec.automountServiceAccountToken", true));
        Value manifest = Value.emptyMap()
                .with("metadata", Map.of("name", job.value(), "labels", labels))
                // Only the controller can tell whether it is safe to try again.
                .with("spec.backoffLimit", 0)
                .with("spec.podReplacementPolicy", "Failed")
                .with(
                        "spec.activeDeadlineSeconds",
                        JobSettings.START_TIMEOUT
                                .plus(timeout)
                                .plus(podsGrace())
                                .toSeconds())
                .with("spec.template", restricted(restricted(pod, "spec.containers"), "spec.initContainers"));
        return request.keep() == PodRequest.Keep.NONE
                ? manifest.with("spec.ttlSecondsAfterFinished", FORGOTTEN.toSeconds())
                : manifest;
    }

    private Duration podsGrace() {
        return Duration.ofSeconds(
                template.get("spec.terminationGracePeriodSeconds").asLong());
    }

    /** A container meets restricted Pod Security unless a template says how it, or its whole pod, is to run. */
    private static Value restricted(Value pod, String containers) {
        Value context = pod.find("spec.securityContext.runAsUser")
                .map(user -> RESTRICTED
                        .without("runAsUser")
                        .without("runAsGroup")
                        .with("runAsNonRoot", !user.equals(Value.of(0))))
                .orElse(RESTRICTED);
        return pod.with(
                containers,
                pod.get(containers).asList().stream()
                        .map(container -> container
                                        .find("securityContext")
                                        .filter(given -> !given.equals(Value.emptyMap()))
                                        .isPresent()
                                ? container
                                : container.with("securityContext", context))
                        .toList());
    }

    private static List<String> java() {
        return Stream.of(
                        List.of("java"),
                        List.of(PodLayout.JVM_OPTIONS.split(" ", -1)),
                        List.of("-cp", CLASS_PATH, PodLayout.MAIN_CLASS))
                .flatMap(List::stream)
                .toList();
    }

    private static Value container(String image, List<String> command, List<String> arguments) {
        return Value.emptyMap()
                .with("image", image)
                .with("command", command)
                .with("args", arguments)
                .with("terminationMessagePolicy", "FallbackToLogsOnError");
    }

    private static Value ofContainer(Value fields) {
        return Value.emptyMap().with("spec.containers", List.of(fields.with("name", CONTAINER)));
    }

    private static Value volume(String name) {
        return Value.emptyMap().with("name", name);
    }

    private static Value mount(String name, String path) {
        return volume(name).with("mountPath", path);
    }

    private static Value merged(Value under, Value over) {
        Map<String, Value> fields = new LinkedHashMap<>(under.asMap());
        over.asMap().forEach((field, value) -> {
            if (!value.isNull()) {
                fields.merge(field, value, (old, added) -> merged(field, old, added));
            }
        });
        return Value.of(fields);
    }

    private static Value merged(String field, Value under, Value over) {
        String key = KEYED_LISTS.get(field);
        if (key != null && under.isList() && over.isList()) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            Stream.concat(under.asList().stream(), over.asList().stream())
                    .forEach(entry -> entries.merge(
                            entry.get(key),
                            entry,
                            (old, added) -> field.equals("containers") ? merged(old, added) : added));
            return Value.of(entries.values());
        }
        return under.isMap() && over.isMap() && !INDIVISIBLE.contains(field) ? merged(under, over) : over;
    }
}
