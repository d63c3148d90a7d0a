package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Source;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * A manifest as a unit. Each request describes it afresh, from the objects as they are at that moment.
 *
 * @param backend gives the manifest's backend, or else the default
 * @param runner makes a unit of a description and its source, wherever that is to run
 */
public record ManifestUnit(
        ManifestSpec spec,
        Supplier<BackendBlock> backend,
        ObjectSupplier objects,
        Source source,
        BiFunction<UnitDescription, Source, Unit> runner)
        implements Unit {
    /** Gives the objects for one request. */
    public interface ObjectSupplier {
        ManifestObjects get(boolean destroying);
    }

    @Override
    public UnitResult run(UnitRequest asked) {
        UnitRequest request = spec.wantsNothingToExist ? toDestroy(asked) : asked;
        InspectedSource inspected = new InspectedSource(spec, source);
        UnitResult result;
        try {
            result = runner.apply(spec.describe(backend.get(), objects.get(request.isDestroy()), false), inspected)
                    .run(request);
        } catch (UnitException e) {
            throw BackendSettings.explained(spec, e);
        }
        return result.succeeded() && !request.isDestroy()
                ? withOutputs(result, inspected.withNulls(result.outputs()))
                : result;
    }

    private static UnitResult withOutputs(UnitResult result, Outputs outputs) {
        if (outputs.equals(result.outputs())) {
            return result;
        }
        UnitResult.Builder changed = UnitResult.builder(result.status())
                .message(result.message())
                .diagnostics(result.diagnostics())
                .outputs(outputs);
        result.plan().ifPresent(changed::plan);
        result.revision().ifPresent(changed::revision);
        return changed.build();
    }

    @Override
    public Outputs outputs() {
        InspectedSource inspected = new InspectedSource(spec, source);
        Outputs stored = runner.apply(spec.describe(backend.get(), objects.get(false), true), inspected)
                .outputs();
        return stored.isEmpty() ? stored : inspected.withNulls(stored);
    }

    @Override
    public String toString() {
        return spec.toString();
    }

    public static UnitRequest toDestroy(UnitRequest request) {
        return (request.isPlanOnly() ? UnitRequest.planDestroy() : UnitRequest.destroy(request.approval()))
                .withInputs(request.inputs())
                .withListener(request.listener())
                .withTimeout(request.timeout());
    }
}
