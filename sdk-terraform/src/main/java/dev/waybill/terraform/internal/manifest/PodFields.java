package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.internal.description.PodRequest;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects what a manifest asks of its pod, and notes what each field means where there is no pod. */
final class PodFields {
    /** They decide where a pod runs and with how much, and cannot change what it applies or as whom. */
    private static final Set<String> HARMLESS =
            Set.of("affinity", "nodeSelector", "priorityClassName", "resources", "tolerations");

    private static final Set<String> LISTS =
            Set.of("hostAliases", "initContainers", "tolerations", "volumeMounts", "volumes");
    private static final Set<String> OF_CONTAINER =
            Set.of("env", "imagePullPolicy", "resources", "securityContext", "volumeMounts");

    Optional<String> serviceAccount = Optional.empty();
    Optional<String> image = Optional.empty();
    Optional<Duration> gracePeriod = Optional.empty();
    PodRequest.Keep keep = PodRequest.Keep.NONE;
    final Map<String, String> annotations = new TreeMap<>();
    final Set<String> variableNames = new HashSet<>();

    private final Findings findings;
    private final Map<String, String> labels = new TreeMap<>();
    private final Map<String, Value> pod = new LinkedHashMap<>();
    private final Map<String, Value> container = new LinkedHashMap<>();

    PodFields(Findings findings) {
        this.findings = findings;
    }

    /** Takes over fields that have Kubernetes' own name and form. */
    void copy(Fields parent, String... keys) {
        for (String key : keys) {
            parent.nonEmpty(key)
                    .flatMap(unused -> parent.read(key, value -> shaped(key, value)))
                    .ifPresent(value -> {
                        put(key, value);
                        if (HARMLESS.contains(key)) {
                            findings.warnWithoutPod(value);
                        } else {
                            findings.refuseWithoutPod(value);
                        }
                    });
        }
    }

    /** Labels and annotations give pods identities and inject secrets, so neither is harmless. */
    void readMetadata(Fields parent, String labelsKey, String annotationsKey) {
        labels.putAll(parent.stringMap(labelsKey));
        annotations.putAll(parent.stringMap(annotationsKey));
        Stream.of(labelsKey, annotationsKey)
                .flatMap(key -> parent.nonEmpty(key).stream())
                .forEach(findings::refuseWithoutPod);
    }

    /** Text that only a pod can honour, and that decides what runs or as whom. */
    Optional<String> decisive(Fields parent, String key) {
        Optional<String> text = parent.string(key).filter(value -> !value.isEmpty());
        text.flatMap(unused -> parent.value(key)).ifPresent(findings::refuseWithoutPod);
        return text;
    }

    void readPullPolicy(Fields parent, String key) {
        parent.nonEmpty(key).ifPresent(value -> {
            put("imagePullPolicy", Value.of(ManifestSpec.oneOf(parent, key, "Always", "IfNotPresent", "Never")));
            findings.warnWithoutPod(value);
        });
    }

    /** A variable whose value only the kubelet knows. */
    void addVariable(String name, Value valueFrom) {
        variableNames.add(name);
        put("env", Value.of(List.of(Map.of("name", name, "valueFrom", valueFrom))));
        findings.refuseWithoutPod(valueFrom);
    }

    PodRequest request() {
        return new PodRequest(
                serviceAccount,
                image,
                Map.copyOf(labels),
                Map.copyOf(annotations),
                Value.of(pod),
                Value.of(container),
                gracePeriod,
                keep);
    }

    /** Terraform-Operator has a pod for each task, and here they are one: lists are joined, and otherwise later wins. */
    private void put(String key, Value value) {
        (OF_CONTAINER.contains(key) ? container : pod)
                .merge(
                        key,
                        value,
                        (earlier, later) -> later.isList()
                                ? Value.of(Stream.concat(earlier.asList().stream(), later.asList().stream())
                                        .distinct()
                                        .toList())
                                : later);
    }

    private static Value shaped(String key, Value value) {
        boolean fits = LISTS.contains(key)
                ? value.isList() && value.asList().stream().allMatch(Value::isMap)
                : key.equals("priorityClassName") ? value.isString() : value.isMap();
        if (!fits) {
            throw value.invalid("must have the form that it has in a Pod");
        }
        return value;
    }
}
