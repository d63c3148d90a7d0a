package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.core.internal.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of one unit, with everything it needs fixed when it began, so that it can work outside the reconciler's lock.
 *
 * @param request null for a deletion that keeps the resources
 * @param republish whether the sink is to be given the outputs even if they have not changed
 * @param upstream the units that this one depends on, in dependency order; to destroy, the indirect ones too
 * @param outputsBefore what the sink held for the unit when the attempt began
 */
record ReconcileAttempt(
        ReconcileEntry entry,
        UnitGraph graph,
        @Nullable UnitRequest request,
        boolean deletion,
        boolean republish,
        @Nullable String approvedPlanId,
        Map<String, ReconcileEntry> upstream,
        @Nullable Outputs outputsBefore) {

    /** Never throws: a failure is a result. */
    UnitResult run(OutputPublisher publisher, Object progressLock) {
        try {
            UnitResult result = request == null
                    ? UnitResult.builder(UnitStatus.UNCHANGED).build()
                    : requireNonNull(
                            graph.unit(entry.name).run(prepare(request, publisher, progressLock)), "the unit's result");
            handOver(result, publisher);
            return result;
        } catch (RuntimeException failure) {
            return UnitResult.failed(failure);
        } catch (Throwable error) {
            // The loop must hear from every attempt, or the unit would stay running for ever.
            return UnitResult.failed(
                    new UnitException("Unit " + Text.quote(entry.name) + " threw " + error, List.of(), error));
        }
    }

    private UnitRequest prepare(UnitRequest plain, OutputPublisher publisher, Object progressLock) {
        if (plain.isDestroy()) {
            // After a restart nothing has run yet, and the unit may read these through the sink.
            upstream.values().stream()
                    .filter(dependency -> dependency.outputs == null)
                    .forEach(dependency -> publisher.publishIfUnknown(
                            dependency, graph.unit(dependency.name).outputs()));
        }
        Inputs passed = plain.isDestroy()
                ? graph.availableInputsFor(entry.name, this::outputsOf)
                : graph.inputsFor(entry.name, this::outputsOf);
        return plain.withInputs(
                        Inputs.builder().putAll(plain.inputs()).putAll(passed).build())
                .withListener(event -> {
                    synchronized (progressLock) {
                        plain.listener().accept(event.withUnit(entry.name));
                    }
                });
    }

    private Outputs outputsOf(String dependency) {
        ReconcileEntry known = upstream.get(dependency);
        return requireNonNullElse(known == null ? null : known.outputs, Outputs.empty());
    }

    private void handOver(UnitResult result, OutputPublisher publisher) {
        if (result.succeeded() && deletion) {
            publisher.remove(entry);
        } else if (result.succeeded()) {
            publisher.publish(entry, result.outputs(), republish);
        } else if (result.status().equals(UnitStatus.PLANNED)) {
            publisher.publish(entry, graph.unit(entry.name).outputs(), republish);
        }
    }
}
