package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.terraform.DataLookup;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Secrets and ConfigMaps of manifests that run together with no cluster: those that units publish their outputs in,
 * then those among the manifests, then the lookup's. Thread-safe once every unit has been added.
 */
public final class MemoryObjects implements ManifestUnit.ObjectSupplier {
    private final Map<String, Inputs> inFiles;
    private final ManifestObjects lookup;
    private final Map<String, Publisher> publishers = new HashMap<>();

    public MemoryObjects(Map<String, Inputs> inFiles, DataLookup lookup) {
        this.inFiles = Map.copyOf(inFiles);
        this.lookup = ManifestObjects.of(lookup);
    }

    /** The entries of a Secret's or a ConfigMap's manifest. */
    public static Inputs entriesOf(Value object) {
        if (object.find("sops").isPresent()) {
            throw object.get("sops").invalid("shows that this object is encrypted; decrypt it first");
        }
        if (object.get("kind").asString().equals(ManifestObjects.SECRET)) {
            return Inputs.of(KubernetesSecret.entries(object));
        }
        Inputs.Builder entries = Inputs.builder();
        object.find("binaryData")
                .map(Value::asMap)
                .orElse(Map.of())
                .forEach((key, base64) ->
                        entries.put(key, KubernetesSecret.decode(base64).reveal()));
        object.find("data").ifPresent(data -> data.asStringMap().forEach(entries::put));
        return entries.build();
    }

    /** Returns a unit that publishes its outputs here, if the manifest asks for that. */
    public Unit add(ManifestSpec spec, Unit unit) {
        Publisher publisher = new Publisher(spec, unit);
        spec.outputsKey().ifPresent(key -> {
            Publisher rival = publishers.put(key, publisher);
            if (rival != null) {
                throw new InvalidInputException(
                        rival.spec + " and " + spec + " both write their outputs to " + key + ". Give each its own.");
            }
        });
        return publisher;
    }

    /** The id of the manifest whose outputs the object holds. */
    public Optional<String> publisherOf(Reference reference) {
        return Optional.ofNullable(publishers.get(reference.key())).map(publisher -> publisher.spec.id());
    }

    @Override
    public ManifestObjects get(boolean destroying) {
        return reference -> {
            Optional<Publisher> publisher = Optional.ofNullable(publishers.get(reference.key()));
            return publisher
                    .flatMap(Publisher::published)
                    .or(() -> Optional.ofNullable(inFiles.get(reference.key())))
                    .or(() -> lookup.find(reference))
                    // A dependency that was never applied, or is gone already, must not block a destroy.
                    .or(() -> publisher.filter(gone -> destroying).map(gone -> Inputs.empty()));
        };
    }

    /** Remembers a unit's last outputs until new ones replace them, whatever fails or waits in between. */
    private final class Publisher implements Unit {
        private final ManifestSpec spec;
        private final Unit unit;
        private final ThreadLocal<Boolean> reading = new ThreadLocal<>();
        private volatile @Nullable Outputs last;
        private volatile boolean onlyPlanned;

        Publisher(ManifestSpec spec, Unit unit) {
            this.spec = spec;
            this.unit = unit;
        }

        @Override
        public UnitResult run(UnitRequest request) {
            UnitResult result;
            try {
                result = unit.run(request);
            } catch (InvalidInputException e) {
                if (!request.isPlanOnly() || request.isDestroy()) {
                    throw e;
                }
                return awaitedOutputs().orElseThrow(() -> e);
            }
            onlyPlanned = result.status().equals(UnitStatus.PLANNED);
            if (result.succeeded()) {
                encode(result.outputs()); // Fails now, at its source, if a listed output is missing.
                last = result.outputs();
            }
            return result;
        }

        @Override
        public Outputs outputs() {
            return unit.outputs();
        }

        /** A unit that has only ever planned has no outputs to plan with, which is no fault of its dependant's. */
        private Optional<UnitResult> awaitedOutputs() {
            for (Reference reference : spec.references) {
                Publisher ahead = publishers.get(reference.key());
                if (!reference.optional()
                        && ahead != null
                        && ahead.onlyPlanned
                        && get(false).find(reference).isEmpty()) {
                    return Optional.of(UnitResult.builder(UnitStatus.SKIPPED)
                            .message("it reads " + reference + ", which " + ahead.spec.id()
                                    + " does not write until its plan is applied")
                            .build());
                }
            }
            return Optional.empty();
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
            return encode(outputs);
        }

        private Optional<Inputs> encode(Outputs outputs) {
            return spec.outputs.flatMap(target -> target.encode(outputs));
        }
    }
}
