package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import dev.waybill.terraform.internal.description.UnitOptions;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a manifest of either project asks for. Its reader fills it in, and nothing changes it afterwards. */
public final class ManifestSpec {
    /** Named values that may have to be looked up, and so are worked out for each request. */
    interface Values {
        /** Empty if the manifest lets them be absent, and they are. */
        Optional<Inputs> in(ManifestObjects objects);
    }

    public final String namespace;
    public final String name;
    public final UpstreamHistory history;
    public final List<Reference> references = new ArrayList<>();
    public final List<String> dependsOn = new ArrayList<>();
    public final ReconcilePolicy.Builder policy =
            ReconcilePolicy.builder(UnitRequest.plan()).noInterval();
    public String sourceKind = "Terraform";
    public String sourceName;
    public @Nullable Secret gitAddress;
    public Backend defaultBackend = Backend.ofModule();
    public Optional<Backend> backend = Optional.empty();
    public Optional<OutputsTarget> outputs = Optional.empty();
    public boolean wantsNothingToExist;
    public boolean forbidsDestruction;

    final UnitOptions options = new UnitOptions();
    final List<BiFunction<BackendBlock, ManifestObjects, BackendBlock>> backendSettings = new ArrayList<>();
    final List<Values> environment = new ArrayList<>();
    final List<Values> variables = new ArrayList<>();
    List<String> variableFiles = List.of();
    boolean isTfControllers;
    Function<ManifestObjects, Optional<Secret>> cliConfig = objects -> Optional.empty();

    ManifestSpec(String namespace, String name, UpstreamHistory history) {
        this.history = history;
        this.namespace = namespace;
        this.name = name;
        sourceName = name;
    }

    public String id() {
        return namespace + "/" + name;
    }

    public boolean givesTfControllerVariables() {
        return isTfControllers && !variables.isEmpty();
    }

    /** The {@linkplain Reference#key() key} of the object that holds its outputs. */
    public Optional<String> outputsKey() {
        return outputs.map(target -> ManifestObjects.keyOf(target.kind(), namespace, target.name()));
    }

    /**
     * The unit, with the Secrets and ConfigMaps as they are now.
     *
     * @param base the manifest's backend, or else the default
     * @param onlyForState leaves out the variables that cannot be had. They tell which outputs repeat a secret, but the
     *     state can be read when their sources are gone
     */
    UnitDescription describe(BackendBlock base, ManifestObjects objects, boolean onlyForState) {
        BackendBlock completed = base;
        for (BiFunction<BackendBlock, ManifestObjects, BackendBlock> settings : backendSettings) {
            completed = settings.apply(completed, objects);
        }
        BackendSettings.checkNames(this, completed);
        Durations.notNegative("The lock timeout", options.lockTimeout);
        Optional<Secret> config = cliConfig.apply(objects);
        Inputs.Builder process = Inputs.builder();
        environment.stream().flatMap(values -> values.in(objects).stream()).forEach(found -> {
            for (String key : found.names()) {
                ChildEnvironment.check(key, found.reveal(key).asString());
            }
            process.putAll(found);
        });
        List<Variables> layers = new ArrayList<>();
        for (Values values : variables) {
            try {
                values.in(objects).ifPresent(found -> Variables.append(layers, found));
            } catch (InvalidInputException e) {
                if (!onlyForState) {
                    throw e;
                }
            }
        }
        variableFiles.forEach(file -> layers.add(Variables.ofFile(file)));
        return options.describe(id(), completed, layers, process.build(), config);
    }

    @Override
    public String toString() {
        return "Terraform " + id();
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
        String named = reference.string("namespace").orElse("");
        if (!named.isEmpty() && !named.equals(namespace)) {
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
