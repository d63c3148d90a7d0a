package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import java.util.Optional;
import java.util.function.BiFunction;

/** A manifest as a unit. Each request gets a {@link CliUnit} built from the objects as they are at that moment. */
final class ManifestUnit implements Unit {
    /** Gives the objects for one request. */
    interface ObjectSupplier {
        ManifestObjects get(boolean destroying);
    }

    private final TerraformManifest manifest;
    private final CliEngine engine;
    private final ManifestLookup lookup;
    private final ObjectSupplier supplier;

    ManifestUnit(TerraformManifest manifest, CliEngine engine, ManifestLookup lookup, ObjectSupplier supplier) {
        this.manifest = manifest;
        this.engine = engine;
        this.lookup = lookup;
        this.supplier = supplier;
    }

    @Override
    public UnitResult run(UnitRequest asked) {
        ManifestSpec spec = manifest.spec();
        UnitRequest request = spec.wantsNothingToExist ? toDestroy(asked) : asked;
        ManifestObjects objects = supplier.get(request.isDestroy());
        CliUnit.Builder builder = builder(objects);
        spec.variables.forEach(step -> step.configure(builder, objects));
        CliUnit unit = builder.build();
        try {
            return unit.run(request);
        } catch (StateLockedException e) {
            if (!spec.lockToForce.equals(Optional.of(e.lock().id()))) {
                throw e;
            }
            unit.forceUnlock(e.lock().id());
            return unit.run(request);
        }
    }

    @Override
    public Outputs outputs() {
        ManifestObjects objects = supplier.get(false);
        CliUnit.Builder builder = builder(objects);
        // The variables tell which outputs repeat a secret, but the state can be read when their sources are gone.
        for (ManifestSpec.Step step : manifest.spec().variables) {
            try {
                step.configure(builder, objects);
            } catch (InvalidInputException expected) {
                // The next request to plan reports it.
            }
        }
        return builder.build().outputs();
    }

    @Override
    public String toString() {
        return manifest.toString();
    }

    private CliUnit.Builder builder(ManifestObjects objects) {
        ManifestSpec spec = manifest.spec();
        Backend backend = spec.backend.orElseGet(this::defaultBackend);
        for (BiFunction<Backend, ManifestObjects, Backend> settings : spec.backendSettings) {
            backend = settings.apply(backend, objects);
        }
        CliUnit.Builder builder = engine.unit(
                        spec.id(), target -> lookup.source(spec.source).checkOut(target))
                .backend(backend);
        spec.settings.forEach(step -> step.configure(builder, objects));
        return builder;
    }

    /** A stand-in applies only where the default would, or it would hide the state that the module points to. */
    private Backend defaultBackend() {
        Backend backend = lookup.defaultBackend(manifest);
        return manifest.defaultBackend().yieldsToModule() ? backend.yieldingToModule() : backend;
    }

    static UnitRequest toDestroy(UnitRequest request) {
        return (request.isPlanOnly() ? UnitRequest.planDestroy() : UnitRequest.destroy(request.approval()))
                .withInputs(request.inputs())
                .withListener(request.listener())
                .withTimeout(request.timeout());
    }
}
