package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.internal.manifest.ManifestObjects;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import dev.waybill.terraform.internal.manifest.ManifestUnit;
import dev.waybill.terraform.internal.manifest.MemoryObjects;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * {@link TerraformManifest}s run together with no cluster. The Secrets and ConfigMaps that their controllers would
 * publish outputs in are kept in memory, so {@code writeOutputsToSecret} feeds {@code varsFrom} as it would there, and
 * an output stays as sensitive as it was.
 *
 * <pre>{@code
 * ManifestGraph graph = ManifestGraph.builder(engine, reference -> source).read(Path.of("manifests")).build();
 * graph.run(request -> request.withListener(System.out::println)).orThrow();
 * }</pre>
 *
 * <p>Where there is a sign that a manifest's own controller wrote its state, such as a {@code status}, its request holds
 * a plan that would delete, replace or duplicate resources, until the first success in the engine's directory.
 *
 * <p>Units are named by their manifests' {@linkplain TerraformManifest#id() ids}. Thread-safe, but runs must not
 * overlap.
 */
public final class ManifestGraph {
    private final Map<String, TerraformManifest> manifests;
    private final MemoryObjects objects;
    private final ManifestLookup lookup;
    private final Map<String, Unit> unitsById = new HashMap<>();
    private final Map<String, ManifestTakeover> takeovers = new HashMap<>();
    private final UnitGraph units;

    private ManifestGraph(Builder builder) {
        manifests = new LinkedHashMap<>(builder.manifests);
        objects = new MemoryObjects(builder.objects, builder.lookup);
        lookup = builder.lookup;
        for (TerraformManifest manifest : manifests.values()) {
            ManifestTakeover takeover = new ManifestTakeover(manifest.spec(), builder.engine);
            takeovers.put(manifest.id(), takeover);
            unitsById.put(
                    manifest.id(), objects.add(manifest.spec(), manifest.unit(takeover::unitOf, lookup, objects)));
        }
        units = graph(manifest -> Optional.empty(), this::dependenciesOf);
    }

    /** Starts a graph whose sources, and any Secrets and ConfigMaps not among its manifests, come from the lookup. */
    public static Builder builder(CliEngine engine, ManifestLookup lookup) {
        return new Builder(engine, lookup);
    }

    /** The manifests, each after its dependencies. */
    public List<TerraformManifest> manifests() {
        return units.order().stream().map(this::manifest).toList();
    }

    /** The units and their order. A manifest that requires another's output Secret depends on it, stated or not. */
    public UnitGraph units() {
        return units;
    }

    /**
     * Reconciles each manifest once, as it asks. A suspended one is skipped, and so are its dependants. Those that set
     * {@code destroy} go in reverse order among themselves.
     *
     * @param adjust changes each manifest's own request, for example to add a listener
     */
    public GraphResult run(UnaryOperator<UnitRequest> adjust) {
        return graph(ManifestGraph::suspension, this::predecessorsOf).run(id -> adjust.apply(requestOf(id)));
    }

    /**
     * Destroys the manifests' resources in reverse order, each with the approval that deleting its object needs.
     * Where that would keep the resources, as it does tf-controller's by default, its {@code approvePlan} decides. It skips a
     * manifest that is suspended, only plans, or says in so many words that its resources are to be kept, and with it
     * those that it depends on. But as in tf-controller, {@code destroyResourcesOnDeletion: true} beats {@code planOnly},
     * so a manifest with both is <b>destroyed</b>.
     *
     * @param adjust changes each request, for example to ask for approval
     */
    public GraphResult destroy(UnaryOperator<UnitRequest> adjust) {
        UnitGraph destroyable = graph(
                manifest -> manifest.spec().forbidsDestruction
                        ? Optional.of("its manifest says to keep its resources")
                        : suspension(manifest),
                this::dependenciesOf);
        return destroyable.run(id -> {
            ReconcilePolicy own = manifest(id).policy();
            return adjust.apply(
                    own.onDeletion().orElse(UnitRequest.destroy(own.request().approval())));
        });
    }

    /**
     * Starts a loop that follows each manifest's {@linkplain TerraformManifest#policy() policy}, and also wakes a unit
     * when its source has a new revision.
     *
     * @param pollSources how often to ask each source for its revision
     * @param adjust changes each manifest's own requests, that for deletion included
     */
    public Reconciler.Builder reconciler(Duration pollSources, UnaryOperator<UnitRequest> adjust) {
        Map<SourceReference, Source> sources = new HashMap<>();
        Map<String, ReconcilePolicy> policies = new HashMap<>();
        for (TerraformManifest manifest : manifests.values()) {
            ReconcilePolicy own = manifest.policy();
            // The loop orders units by what their requests ask for.
            UnitRequest request =
                    isLeaving(manifest.id()) ? ManifestUnit.toDestroy(own.request()) : requestOf(manifest.id());
            ReconcilePolicy.Builder policy = own.toBuilder().request(adjust.apply(request));
            if (manifest.spec().ownFiles.isEmpty()) {
                SourceReference reference =
                        manifest.source().signedIn(manifest.spec().gitLogins(objects.get(false)));
                policy.watch(sources.computeIfAbsent(reference, lookup::source), pollSources);
            }
            own.onDeletion().map(adjust).ifPresent(policy::destroyOnDeletion);
            policies.put(manifest.id(), policy.build());
        }
        return Reconciler.builder(units, id -> requireNonNull(policies.get(id)));
    }

    private TerraformManifest manifest(String id) {
        return requireNonNull(manifests.get(id));
    }

    private UnitRequest requestOf(String id) {
        return requireNonNull(takeovers.get(id)).guarding(manifest(id).policy().request());
    }

    private static Optional<String> suspension(TerraformManifest manifest) {
        return manifest.policy().isSuspended() ? Optional.of("it is suspended") : Optional.empty();
    }

    private boolean isLeaving(String id) {
        return manifest(id).spec().wantsNothingToExist;
    }

    private List<String> dependenciesOf(String id) {
        Set<String> dependencies = new LinkedHashSet<>(manifest(id).dependsOn());
        for (Reference reference : manifest(id).spec().references) {
            if (!reference.optional()) {
                objects.publisherOf(reference).ifPresent(dependencies::add);
            }
        }
        return List.copyOf(dependencies);
    }

    private List<String> predecessorsOf(String id) {
        return isLeaving(id)
                ? units.dependantsOf(id).stream().filter(this::isLeaving).toList()
                : units.dependenciesOf(id);
    }

    private UnitGraph graph(
            Function<TerraformManifest, Optional<String>> reasonToSkip, Function<String, List<String>> after) {
        UnitGraph.Builder graph = UnitGraph.builder();
        for (TerraformManifest manifest : manifests.values()) {
            Unit unit = requireNonNull(unitsById.get(manifest.id()));
            graph.add(
                    manifest.id(),
                    reasonToSkip
                            .apply(manifest)
                            .<Unit>map(reason -> new Skipped(unit, reason))
                            .orElse(unit),
                    after.apply(manifest.id()).stream().map(Dependency::on).toList());
        }
        return graph.build();
    }

    private record Skipped(Unit unit, String reason) implements Unit {
        @Override
        public UnitResult run(UnitRequest request) {
            return UnitResult.builder(UnitStatus.SKIPPED).message(reason).build();
        }

        @Override
        public Outputs outputs() {
            return unit.outputs();
        }
    }

    /** Collects manifests in any order. Not thread-safe. */
    public static final class Builder {
        private final CliEngine engine;
        private final ManifestLookup lookup;
        private final Map<String, TerraformManifest> manifests = new LinkedHashMap<>();
        private final Map<String, Inputs> objects = new HashMap<>();

        private Builder(CliEngine engine, ManifestLookup lookup) {
            this.engine = requireNonNull(engine, "engine");
            this.lookup = requireNonNull(lookup, "lookup");
        }

        /** {@linkplain #add Adds} every object in a YAML file, or in a directory of them. */
        public Builder read(Path fileOrDirectory) {
            Yaml.standard().readManifests(fileOrDirectory).forEach(this::add);
            return this;
        }

        /**
         * Adds a {@code Terraform}, {@code Secret} or {@code ConfigMap} object. Any other kind is passed over, Flux's
         * sources included: the lookup provides those.
         *
         * @throws InvalidInputException if the object is invalid, is refused in this process, or was added before
         */
        public Builder add(Value object) {
            String kind = object.get("kind").asString();
            boolean repeated = false;
            if (kind.equalsIgnoreCase("Terraform")) {
                TerraformManifest manifest = TerraformManifest.fromManifest(object);
                manifest.spec().requireAcceptable(false, lookup.allowsCrossNamespaceReferences());
                repeated = manifests.putIfAbsent(manifest.id(), manifest) != null;
            } else if (kind.equals(ManifestObjects.SECRET) || kind.equals(ManifestObjects.CONFIG_MAP)) {
                String namespace =
                        object.find("metadata.namespace").map(Value::asString).orElse("default");
                String key = ManifestObjects.keyOf(
                        kind, namespace, object.get("metadata.name").asString());
                repeated = objects.putIfAbsent(key, MemoryObjects.entriesOf(object)) != null;
            }
            if (repeated) {
                throw object.get("metadata.name")
                        .invalid("repeats the name of another " + kind + " in its namespace; keep one");
            }
            return this;
        }

        /**
         * Makes the graph, running nothing.
         *
         * @throws InvalidInputException if there is no {@code Terraform} object, a dependency is missing, or they form a cycle
         */
        public ManifestGraph build() {
            if (manifests.isEmpty()) {
                throw new InvalidInputException(
                        "The manifests hold no object of kind Terraform, so there is nothing to run.");
            }
            return new ManifestGraph(this);
        }
    }
}
