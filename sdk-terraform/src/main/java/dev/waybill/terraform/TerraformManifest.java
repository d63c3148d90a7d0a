package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An object of kind {@code Terraform}, written for tf-controller ({@code infra.contrib.fluxcd.io/v1alpha1} and {@code
 * v1alpha2}) or Terraform-Operator ({@code tf.isaaguilar.com/v1alpha1}). It keeps the meaning and the defaults that its
 * own project gives it, and each field is honoured or refused by name. Immutable.
 *
 * <pre>{@code
 * TerraformManifest manifest = TerraformManifest.fromManifest(Yaml.standard().read(file));
 * UnitResult result = manifest.unit(engine, lookup).run(manifest.policy().request());
 * }</pre>
 *
 * <p>To run several that depend on each other, see {@link ManifestGraph}.
 */
public final class TerraformManifest {
    private static final String TF_CONTROLLER_1 = "infra.contrib.fluxcd.io/v1alpha1";
    private static final String TF_CONTROLLER_2 = "infra.contrib.fluxcd.io/v1alpha2";
    private static final String TERRAFORM_OPERATOR = "tf.isaaguilar.com/v1alpha1";
    private static final String BACKEND_CHANGE = "waybill.dev/backend-change";
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

    private final ManifestSpec spec;

    private TerraformManifest(ManifestSpec spec) {
        this.spec = spec;
    }

    /**
     * Reads one object, looking nothing up. Without a namespace it is in {@code default}.
     *
     * @throws InvalidInputException naming every field that is wrong, unknown or unsupported
     */
    public static TerraformManifest fromManifest(Value manifest) {
        Fields top = Fields.of(manifest);
        top.ignore("metadata", "status");
        ManifestSpec.oneOf(top, "kind", "Terraform");
        String api = ManifestSpec.oneOf(top, "apiVersion", TF_CONTROLLER_1, TF_CONTROLLER_2, TERRAFORM_OPERATOR);
        ManifestSpec spec = new ManifestSpec(
                manifest.find("metadata.namespace").map(TerraformManifest::name).orElse("default"),
                name(manifest.get("metadata.name")));
        manifest.find(Value.pathOf("metadata", "annotations", BACKEND_CHANGE))
                .map(TerraformManifest::backendChange)
                .ifPresent(choice -> spec.settings.add((unit, objects) -> unit.onBackendChange(choice)));
        if (!top.has("spec")) {
            top.problem("spec", "is required");
        }
        switch (api) {
            case TF_CONTROLLER_1, TF_CONTROLLER_2 ->
                top.object("spec")
                        .ifPresent(fields -> new TfControllerReader(fields, spec).read(api.equals(TF_CONTROLLER_1)));
            case TERRAFORM_OPERATOR ->
                top.object("spec").ifPresent(fields -> new TerraformOperatorReader(fields, spec).read());
            default -> top.ignore("spec");
        }
        top.finish();
        return new TerraformManifest(spec);
    }

    /** {@code NAMESPACE/NAME}, which is also its unit's name in an engine and in a graph. */
    public String id() {
        return spec.id();
    }

    /** The object's namespace. */
    public String namespace() {
        return spec.namespace;
    }

    /** The object's name. */
    public String name() {
        return spec.name;
    }

    /** Where its configuration is. */
    public SourceReference source() {
        return spec.source;
    }

    /** The {@linkplain #id() ids} in its {@code dependsOn}. */
    public List<String> dependsOn() {
        return List.copyOf(spec.dependsOn);
    }

    /** Whether it must follow the other: it names it in {@code dependsOn}, or requires the object that holds its outputs. */
    public boolean follows(TerraformManifest other) {
        Optional<String> outputs = other.spec.outputs.map(
                target -> ManifestObjects.keyOf(target.kind(), other.namespace(), target.name()));
        return spec.dependsOn.contains(other.id())
                || spec.references.stream()
                        .anyMatch(reference -> !reference.optional() && outputs.equals(Optional.of(reference.key())));
    }

    /** The names of the Secrets that it reads, for a caller that watches them. */
    public Set<String> secretNames() {
        return namesOf(ManifestObjects.SECRET);
    }

    /** The names of the ConfigMaps that it reads. */
    public Set<String> configMapNames() {
        return namesOf(ManifestObjects.CONFIG_MAP);
    }

    /** The backend that it names; empty if it relies on the default. */
    public Optional<Backend> backend() {
        return spec.backend;
    }

    /** The backend that its own controller gives an object that names none. */
    public Backend defaultBackend() {
        return spec.defaultBackend;
    }

    /**
     * What to ask of its {@link #unit} and when: the request with its approval, the interval, retries, suspension and
     * what deleting the object implies. It watches no source.
     */
    public ReconcilePolicy policy() {
        return spec.policy.build();
    }

    /**
     * The unit that it describes. Secrets, ConfigMaps and the source are looked up on each request. With {@code
     * spec.destroy} set, every plan that the unit makes is one to destroy.
     */
    public Unit unit(CliEngine engine, ManifestLookup lookup) {
        return new ManifestUnit(this, engine, lookup, destroying -> ManifestObjects.of(lookup));
    }

    /**
     * The object that should hold these outputs; empty if the manifest asks for none, or if there are no outputs, in
     * which case an older object is to be left alone.
     *
     * @throws InvalidInputException if the manifest lists an output that is not among them
     */
    public Optional<PublishedOutputs> publish(Outputs outputs) {
        return spec.outputs.filter(target -> !outputs.isEmpty()).map(target -> new PublishedOutputs(target, outputs));
    }

    ManifestSpec spec() {
        return spec;
    }

    @Override
    public String toString() {
        return "Terraform " + id();
    }

    private Set<String> namesOf(String kind) {
        Set<String> names = new LinkedHashSet<>();
        spec.references.stream()
                .filter(reference -> reference.kind().equals(kind))
                .forEach(reference -> names.add(reference.name()));
        return Collections.unmodifiableSet(names);
    }

    private static String name(Value name) {
        if (!NAME.matcher(name.asString()).matches()) {
            throw name.invalid("must be a Kubernetes name: up to 253 lower-case letters, digits, '-' and '.'");
        }
        return name.asString();
    }

    private static BackendChange backendChange(Value annotation) {
        List<BackendChange> choices =
                List.of(BackendChange.REFUSE, BackendChange.COPY_STATE, BackendChange.START_EMPTY);
        return choices.stream()
                .filter(choice -> choice.value().equals(annotation.asString()))
                .findFirst()
                .orElseThrow(() -> annotation.invalid("must be one of " + choices));
    }
}
