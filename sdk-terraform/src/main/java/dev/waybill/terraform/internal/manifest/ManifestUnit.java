package dev.waybill.terraform.internal.manifest;

import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A manifest as a unit. Each request describes it afresh, from the objects as they are at that moment.
 *
 * @param backend gives the manifest's backend, or else the default
 * @param runner makes a unit of a description, wherever that is to run
 */
public record ManifestUnit(
        ManifestSpec spec,
        Supplier<BackendBlock> backend,
        ObjectSupplier objects,
        Function<UnitDescription, Unit> runner)
        implements Unit {
    /** Gives the objects for one request. */
    public interface ObjectSupplier {
        ManifestObjects get(boolean destroying);
    }

    @Override
    public UnitResult run(UnitRequest asked) {
        UnitRequest request = spec.wantsNothingToExist ? toDestroy(asked) : asked;
        return runner.apply(spec.describe(backend.get(), objects.get(request.isDestroy()), false))
                .run(request);
    }

    @Override
    public Outputs outputs() {
        return runner.apply(spec.describe(backend.get(), objects.get(false), true))
                .outputs();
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
