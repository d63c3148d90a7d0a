package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.internal.description.PodRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Reads what tf-controller's spec says of its runner pod. */
record TfControllerRunner(Fields fields, ManifestSpec spec) {
    private static final String DEFAULT_ACCOUNT = "tf-runner";
    private static final String GRACE_PERIOD = "runnerTerminationGracePeriodSeconds";
    private static final int DEFAULT_GRACE_SECONDS = 30;
    private static final String[] COPIED = {
        "affinity",
        "hostAliases",
        "initContainers",
        "nodeSelector",
        "priorityClassName",
        "resources",
        "securityContext",
        "tolerations",
        "volumeMounts",
        "volumes"
    };

    void read() {
        readAccount();
        fields.object("runnerPodTemplate").ifPresent(template -> {
            template.object("metadata").ifPresent(metadata -> {
                spec.podFields.readMetadata(metadata, "labels", "annotations");
                refuseOthers(template, "metadata", Set.of("labels", "annotations"));
            });
            template.object("spec").ifPresent(pod -> {
                ManifestEnvironment.readEnvFrom(pod, spec, spec.environment);
                ManifestEnvironment.readEnv(pod, spec, spec.environment);
                spec.podFields.image = spec.podFields.decisive(pod, "image");
                spec.podFields.copy(pod, COPIED);
                refuseOthers(template, "spec", Set.of(COPIED), "env", "envFrom", "image");
            });
        });
        if (!fields.bool("alwaysCleanupRunnerPod").orElse(true)) {
            spec.podFields.keep = PodRequest.Keep.LATEST;
            fields.value("alwaysCleanupRunnerPod").ifPresent(spec.findings::warnWithoutPod);
        }
        fields.integer(GRACE_PERIOD)
                .filter(seconds -> seconds != DEFAULT_GRACE_SECONDS)
                .ifPresent(seconds -> {
                    if (seconds < 0) {
                        fields.problem(GRACE_PERIOD, "must not be negative");
                    }
                    spec.podFields.gracePeriod = Optional.of(Duration.ofSeconds(seconds));
                    fields.value(GRACE_PERIOD).ifPresent(spec.findings::warnWithoutPod);
                });
        spec.findings.warn(fields, "breakTheGlass", "no run is paused for a shell; set suspend to stop runs");
    }

    /** Upstream's CRD writes the default into every object, so it says nothing of what the author wants. */
    private void readAccount() {
        if (fields.string("serviceAccountName").equals(Optional.of(DEFAULT_ACCOUNT))) {
            fields.value("serviceAccountName").ifPresent(spec.findings::warnWithoutPod);
        } else {
            spec.podFields.serviceAccount = spec.podFields.decisive(fields, "serviceAccountName");
        }
        spec.podFields.serviceAccount = spec.podFields.serviceAccount.or(() -> Optional.of(DEFAULT_ACCOUNT));
    }

    /** Tools that write a Pod's own types add empty fields, which ask for nothing. */
    private static void refuseOthers(Fields template, String part, Set<String> known, String... alsoKnown) {
        template.value(part)
                .filter(Value::isMap)
                .ifPresent(map -> map.asMap().keySet().stream()
                        .filter(key ->
                                !known.contains(key) && !Set.of(alsoKnown).contains(key))
                        .forEach(key -> template.object(part)
                                .orElseThrow()
                                .refuseUnlessEmpty(key, "tf-controller's runnerPodTemplate has no such field")));
    }
}
