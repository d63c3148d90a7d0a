package dev.waybill.terraform;

import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.ManifestObjects.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** What a manifest of either project asks for. Its reader fills it in, and nothing changes it afterwards. */
final class ManifestSpec {
    /** A setting whose value may have to be looked up, and so is worked out for each request. */
    interface Step {
        void configure(CliUnit.Builder unit, ManifestObjects objects);
    }

    /** Where outputs are published; {@code keys} maps a key to its output, and is empty for all of them. */
    record OutputsTarget(
            String kind,
            String name,
            Map<String, String> keys,
            Map<String, String> labels,
            Map<String, String> annotations) {}

    final String namespace;
    final String name;
    final List<Reference> references = new ArrayList<>();
    final List<String> dependsOn = new ArrayList<>();

    /** What it takes to reach the state. */
    final List<Step> settings = new ArrayList<>();

    /** Kept apart from the settings, since reading outputs must work when the variables' sources are gone. */
    final List<Step> variables = new ArrayList<>();

    final List<BiFunction<Backend, ManifestObjects, Backend>> backendSettings = new ArrayList<>();
    SourceReference source;
    Backend defaultBackend = Backend.ofModule();
    Optional<Backend> backend = Optional.empty();
    Optional<OutputsTarget> outputs = Optional.empty();
    Optional<String> lockToForce = Optional.empty();

    final ReconcilePolicy.Builder policy =
            ReconcilePolicy.builder(UnitRequest.plan()).noInterval();
    boolean wantsNothingToExist;
    boolean forbidsDestruction;

    ManifestSpec(String namespace, String name) {
        this.namespace = namespace;
        this.name = name;
        source = new SourceReference("Terraform", namespace, name, null);
    }

    String id() {
        return namespace + "/" + name;
    }

    /** Reads {@code name} and {@code optional}, and notes the reference. */
    Reference reference(String kind, Fields fields, String field) {
        Reference reference = new Reference(
                kind,
                namespace,
                fields.requiredString("name"),
                fields.bool("optional").orElse(false),
                field + " of " + id());
        references.add(reference);
        return reference;
    }

    void requireOwnNamespace(Fields reference) {
        if (reference
                .string("namespace")
                .filter(other -> !other.isEmpty() && !other.equals(namespace))
                .isPresent()) {
            reference.refuse("namespace", "references stay in the manifest's own namespace, " + namespace);
        }
    }

    /** Reads a required field that has a fixed set of values. */
    static String oneOf(Fields fields, String key, String... allowed) {
        String value = fields.requiredString(key);
        if (!value.isEmpty() && !List.of(allowed).contains(value)) {
            fields.problem(key, "must be one of " + String.join(", ", allowed));
        }
        return value;
    }
}
