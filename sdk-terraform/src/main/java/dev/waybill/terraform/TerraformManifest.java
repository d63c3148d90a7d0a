package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestObjects;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import dev.waybill.terraform.internal.manifest.ManifestSpec;
import dev.waybill.terraform.internal.manifest.ManifestUnit;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * An object of kind {@code Terraform}, written for tf-controller ({@code infra.contrib.fluxcd.io/v1alpha1} and {@code
 * v1alpha2}) or Terraform-Operator ({@code tf.isaaguilar.com/v1alpha1} and {@code v1alpha2}, and {@code
 * tf.galleybytes.com/v1beta1}). It keeps the meaning and the defaults that its own project gives it. Each field is
 * honoured, or else named in a {@linkplain #diagnosticsInProcess() warning or a refusal}. Immutable.
 *
 * <pre>{@code
 * TerraformManifest manifest = TerraformManifest.fromManifest(Yaml.standard().read(file));
 * UnitResult result = manifest.unit(engine, lookup).run(manifest.policy().request());
 * }</pre>
 *
 * <p>To run several that depend on each other, see {@link ManifestGraph}.
 */
public final class TerraformManifest {
    private final ManifestSpec spec;

    private TerraformManifest(ManifestSpec spec) {
        this.spec = spec;
    }

    /**
     * Reads one object, looking nothing up. Without a namespace it is in {@code default}. What depends on where it runs is
     * judged there.
     *
     * @throws InvalidInputException naming every field that is wrong, unknown or unsupported
     */
    public static TerraformManifest fromManifest(Value manifest) {
        return new TerraformManifest(ManifestReader.read(manifest));
    }

    /**
     * The fields that are not honoured when Terraform runs in this process. Each summary starts with a field's path. An
     * {@linkplain Diagnostic#isError() error} is a refusal, for which the {@link #unit} throws; a warning is for the
     * caller to show. References to another namespace are not listed, since {@linkplain
     * ManifestLookup#allowsCrossNamespaceReferences() the lookup} decides on those.
     *
     * @since 0.2
     */
    public List<Diagnostic> diagnosticsInProcess() {
        return spec.findings.where(false);
    }

    /**
     * Is like {@link #diagnosticsInProcess()}, for a controller that runs Terraform in Kubernetes Jobs.
     *
     * @since 0.2
     */
    public List<Diagnostic> diagnosticsInJob() {
        return spec.findings.where(true);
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
        return new SourceReference(
                spec.sourceKind, spec.sourceNamespace, spec.sourceName, spec.gitAddress, Optional.empty());
    }

    private Source moduleFrom(ManifestLookup lookup, ManifestObjects objects) {
        if (spec.ownFiles.isPresent()) {
            return Source.of(spec.ownFiles.get().apply(objects));
        }
        return lookup.source(source().signedIn(spec.gitLogins(objects)));
    }

    /** The {@linkplain #id() ids} in its {@code dependsOn}. */
    public List<String> dependsOn() {
        return List.copyOf(spec.dependsOn);
    }

    /** Whether it must follow the other: it names it in {@code dependsOn}, or requires the object that holds its outputs. */
    public boolean follows(TerraformManifest other) {
        Optional<String> outputs = other.spec.outputsKey();
        return spec.dependsOn.contains(other.id())
                || spec.references.stream()
                        .anyMatch(reference -> !reference.optional() && outputs.equals(Optional.of(reference.key())));
    }

    /** The names of the Secrets that it reads in its own namespace, for a caller that watches them. */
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
     * spec.destroy} set, every plan that the unit makes is one to destroy. An output that the manifest lists is among
     * its outputs even while it is null. If a field is refused in this process, each request throws {@link
     * InvalidInputException} before anything is looked up.
     */
    public Unit unit(CliEngine engine, ManifestLookup lookup) {
        return unit(engine::unitOf, lookup, destroying -> ManifestObjects.of(lookup));
    }

    Unit unit(
            BiFunction<UnitDescription, Source, Unit> runner,
            ManifestLookup lookup,
            ManifestUnit.ObjectSupplier objects) {
        return new ManifestUnit(
                spec,
                () -> backendFrom(lookup),
                objects,
                current -> moduleFrom(lookup, current),
                runner,
                false,
                lookup.allowsCrossNamespaceReferences());
    }

    /**
     * The object that should hold these outputs; empty if the manifest asks for none, or if there are no outputs, in
     * which case an older object is to be left alone. A null output gets no key.
     *
     * @throws InvalidInputException if the manifest lists an output that is not among them
     */
    public Optional<PublishedOutputs> publish(Outputs outputs) {
        return spec.outputs.flatMap(
                target -> target.encode(outputs).map(entries -> new PublishedOutputs(target, entries)));
    }

    ManifestSpec spec() {
        return spec;
    }

    @Override
    public String toString() {
        return spec.toString();
    }

    /** A stand-in applies only where the default would, or it would hide the state that the module points to. */
    private BackendBlock backendFrom(ManifestLookup lookup) {
        BackendBlock block =
                spec.backend.orElseGet(() -> lookup.defaultBackend(this)).block();
        return spec.backendYieldsToModule
                        || (spec.backend.isEmpty()
                                && spec.defaultBackend.block().yieldsToModule())
                ? block.yieldingToModule()
                : block;
    }

    private Set<String> namesOf(String kind) {
        Set<String> names = new LinkedHashSet<>();
        spec.references.stream()
                .filter(reference ->
                        reference.kind().equals(kind) && reference.namespace().equals(spec.namespace))
                .forEach(reference -> names.add(reference.name()));
        return Collections.unmodifiableSet(names);
    }
}
