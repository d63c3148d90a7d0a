package dev.waybill.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.ManifestObjects.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
 * <p>Units are named by their manifests' {@linkplain TerraformManifest#id() ids}. Thread-safe, but runs must not
 * overlap.
 */
public final class ManifestGraph {
    private final Map<String, TerraformManifest> manifests;
    private final Map<String, Inputs> objectsInFiles;
    private final ManifestLookup lookup;
    private final Map<String, Publisher> publishersByObject = new HashMap<>();
    private final Map<String, Publisher> publishersById = new HashMap<>();
    private final UnitGraph units;

    private ManifestGraph(Builder builder) {
        manifests = new LinkedHashMap<>(builder.manifests);
        objectsInFiles = Map.copyOf(builder.objects);
        lookup = builder.lookup;
        for (TerraformManifest manifest : manifests.values()) {
            Publisher publisher =
                    new Publisher(manifest, new ManifestUnit(manifest, builder.engine, builder.lookup, this::objects));
            publishersById.put(manifest.id(), publisher);
            manifest.spec().outputs.ifPresent(target -> {
                String key = ManifestObjects.keyOf(target.kind(), manifest.namespace(), target.name());
                Publisher rival = publishersByObject.put(key, publisher);
                if (rival != null) {
                    throw new InvalidInputException(rival.manifest + " and " + manifest
                            + " both write their outputs to " + key + ". Give each its own.");
                }
            });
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
        return graph(ManifestGraph::suspension, this::predecessorsOf)
                .run(id -> adjust.apply(manifest(id).policy().request()));
    }

    /**
     * Destroys the manifests' resources in reverse order, without approval unless {@code applyOnDelete} is off. This
     * goes further than deleting the objects would, which by default keeps tf-controller's resources. It skips a
     * manifest that is suspended, only plans, or says in so many words that its resources are to be kept, and with it
     * those that it depends on.
     *
     * @param adjust changes each request, for example to ask for approval
     */
    public GraphResult destroy(UnaryOperator<UnitRequest> adjust) {
        UnitGraph destroyable = graph(
                manifest -> manifest.spec().forbidsDestruction
                        ? Optional.of("its manifest says to keep its resources")
                        : suspension(manifest),
                this::dependenciesOf);
        return destroyable.run(id ->
                adjust.apply(manifest(id).policy().onDeletion().orElse(UnitRequest.destroy(Approval.automatic()))));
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
            UnitRequest request = isLeaving(manifest.id()) ? ManifestUnit.toDestroy(own.request()) : own.request();
            ReconcilePolicy.Builder policy = own.toBuilder()
                    .request(adjust.apply(request))
                    .watch(sources.computeIfAbsent(manifest.source(), lookup::source), pollSources);
            own.onDeletion().map(adjust).ifPresent(policy::destroyOnDeletion);
            policies.put(manifest.id(), policy.build());
        }
        return Reconciler.builder(units, id -> requireNonNull(policies.get(id)));
    }

    private TerraformManifest manifest(String id) {
        return requireNonNull(manifests.get(id));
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
            Publisher publisher = publishersByObject.get(reference.key());
            if (publisher != null && !reference.optional()) {
                dependencies.add(publisher.manifest.id());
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
            Unit unit = requireNonNull(publishersById.get(manifest.id()));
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

    private ManifestObjects objects(boolean destroying) {
        return reference -> {
            Optional<Publisher> publisher = Optional.ofNullable(publishersByObject.get(reference.key()));
            return publisher
                    .flatMap(Publisher::published)
                    .or(() -> Optional.ofNullable(objectsInFiles.get(reference.key())))
                    .or(() -> ManifestObjects.of(lookup).find(reference))
                    // A dependency that was never applied, or is gone already, must not block a destroy.
                    .or(() -> publisher.filter(gone -> destroying).map(gone -> Inputs.empty()));
        };
    }

    /** Remembers a unit's last outputs until new ones replace them, whatever fails or waits in between. */
    private static final class Publisher implements Unit {
        private final TerraformManifest manifest;
        private final Unit unit;
        private final ThreadLocal<Boolean> reading = new ThreadLocal<>();
        private volatile @Nullable Outputs last;

        Publisher(TerraformManifest manifest, Unit unit) {
            this.manifest = manifest;
            this.unit = unit;
        }

        @Override
        public UnitResult run(UnitRequest request) {
            UnitResult result = unit.run(request);
            if (result.succeeded()) {
                manifest.publish(result.outputs()); // Fails now, at its source, if a listed output is missing.
                last = result.outputs();
            }
            return result;
        }

        @Override
        public Outputs outputs() {
            return unit.outputs();
        }

        Optional<Inputs> published() {
            Outputs outputs = last;
            if (outputs == null) {
                if (reading.get() != null) {
                    return Optional.empty(); // Optional references can form a circle.
                }
                reading.set(true);
                try {
                    outputs = unit.outputs();
                } finally {
                    reading.remove();
                }
            }
            return manifest.publish(outputs).map(PublishedOutputs::entries);
        }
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
         * @throws InvalidInputException if the object is invalid, or was added before
         */
        public Builder add(Value object) {
            String kind = object.get("kind").asString();
            boolean repeated = false;
            if (kind.equalsIgnoreCase("Terraform")) {
                TerraformManifest manifest = TerraformManifest.fromManifest(object);
                repeated = manifests.putIfAbsent(manifest.id(), manifest) != null;
            } else if (kind.equals(ManifestObjects.SECRET) || kind.equals(ManifestObjects.CONFIG_MAP)) {
                String namespace =
                        object.find("metadata.namespace").map(Value::asString).orElse("default");
                String key = ManifestObjects.keyOf(
                        kind, namespace, object.get("metadata.name").asString());
                repeated = objects.putIfAbsent(key, entriesOf(object, kind.equals(ManifestObjects.SECRET))) != null;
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

        private static Inputs entriesOf(Value object, boolean secret) {
            if (object.find("sops").isPresent()) {
                throw object.get("sops").invalid("shows that this object is encrypted; decrypt it first");
            }
            Map<String, String> entries = new HashMap<>();
            object.find(secret ? "data" : "binaryData")
                    .ifPresent(data -> data.asMap().forEach((key, text) -> entries.put(key, decoded(text))));
            object.find(secret ? "stringData" : "data").ifPresent(data -> entries.putAll(data.asStringMap()));
            Inputs.Builder inputs = Inputs.builder();
            entries.forEach((key, text) -> inputs.put(key, secret ? Secret.of(text) : text));
            return inputs.build();
        }

        private static String decoded(Value base64) {
            try {
                return new String(Base64.getDecoder().decode(base64.asString().replaceAll("[\\r\\n]", "")), UTF_8);
            } catch (IllegalArgumentException quotesTheSecret) {
                throw base64.invalid("must be base64; plain text goes in a Secret's stringData");
            }
        }
    }
}
