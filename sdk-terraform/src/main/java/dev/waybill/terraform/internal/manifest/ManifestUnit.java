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
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A manifest as a unit. Each request describes it afresh, from the objects as they are at that moment.
 *
 * @param backend gives the manifest's backend, or else the default
 * @param source gives the module, which may take a Secret to reach or be in a ConfigMap
 * @param runner makes a unit of a description and its source, wherever that is to run
 */
public record ManifestUnit(
        ManifestSpec spec,
        Supplier<BackendBlock> backend,
        ObjectSupplier objects,
        Function<ManifestObjects, Source> source,
        BiFunction<UnitDescription, Source, Unit> runner,
        boolean isInJob,
        boolean mayCrossNamespaces)
        implements Unit {
    /** Gives the objects for one request. */
    public interface ObjectSupplier {
        ManifestObjects get(boolean destroying);
    }

    /** The unit that {@code TerraformManifest.unit} returned, judged by the rules for a Job and run by this runner. */
    public static Unit inJob(Unit ofManifest, BiFunction<UnitDescription, Source, Unit> runner) {
        ManifestUnit unit = (ManifestUnit) ofManifest;
        return new ManifestUnit(
                unit.spec, unit.backend, unit.objects, unit.source, runner, true, unit.mayCrossNamespaces);
    }

    @Override
    public UnitResult run(UnitRequest request) {
        return carryOut(request, Unit::run);
    }

    @Override
    public UnitResult step(UnitRequest request) {
        return carryOut(request, Unit::step);
    }

    private UnitResult carryOut(UnitRequest asked, BiFunction<Unit, UnitRequest, UnitResult> call) {
        spec.requireAcceptable(isInJob, mayCrossNamespaces);
        UnitRequest request = spec.wantsNothingToExist ? toDestroy(asked) : asked;
        ManifestObjects current = objects.get(request.isDestroy());
        InspectedSource inspected = inspected(current);
        UnitResult result;
        try {
            result = call.apply(runner.apply(spec.describe(backend.get(), current, false), inspected), request);
        } catch (UnitException e) {
            throw BackendSettings.explained(spec, e);
        }
        if (!result.succeeded() || request.isDestroy()) {
            return result;
        }
        if (isInJob) {
            inspected.inspectIfAnyIsMissingFrom(result.outputs());
        }
        return withOutputs(result, inspected.withNulls(result.outputs()));
    }

    private InspectedSource inspected(ManifestObjects current) {
        return new InspectedSource(spec, target -> source.apply(current).checkOut(target));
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
        spec.requireAcceptable(isInJob, mayCrossNamespaces);
        ManifestObjects current = objects.get(false);
        InspectedSource inspected = inspected(current);
        Outputs stored = runner.apply(spec.describe(backend.get(), current, true), inspected)
                .outputs();
        return stored.isEmpty() ? stored : inspected.withNulls(stored);
    }

    @Override
    public String toString() {
        return spec.toString();
    }

    public static UnitRequest toDestroy(UnitRequest request) {
        UnitRequest destroy = (request.isPlanOnly()
                        ? UnitRequest.planDestroy()
                        : UnitRequest.destroy(request.approval()))
                .withInputs(request.inputs())
                .withListener(request.listener())
                .withTimeout(request.timeout());
        return request.checkpoint().map(destroy::withCheckpoint).orElse(destroy);
    }
}
