package dev.waybill.terraform.internal.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.core.WaybillException;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.graph.Wiring;
import dev.waybill.terraform.internal.stepping.UnitCall;
import dev.waybill.terraform.internal.stepping.Workers;
import java.util.Map;
import java.util.function.Consumer;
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
        Wiring graph,
        @Nullable UnitRequest request,
        boolean deletion,
        boolean republish,
        @Nullable String approvedPlanId,
        Map<String, ReconcileEntry> upstream,
        @Nullable Outputs outputsBefore) {

    /** Never throws: a failure is a result. That may come later, on another worker. */
    void run(Workers workers, OutputPublisher publisher, Consumer<UnitResult> ended) {
        Consumer<UnitResult> handOver = result -> ended.accept(handOver(result, publisher));
        try {
            if (request == null) {
                handOver.accept(UnitResult.builder(UnitStatus.UNCHANGED).build());
            } else {
                workers.call(entry.name, graph.unit(entry.name), request, passed(request, publisher), handOver);
            }
        } catch (Throwable thrown) {
            ended.accept(UnitCall.failed(entry.name, thrown));
        }
    }

    private Inputs passed(UnitRequest plain, OutputPublisher publisher) {
        if (plain.isDestroy()) {
            // After a restart nothing has run yet, and the unit may read these through the sink.
            upstream.values().stream()
                    .filter(dependency -> dependency.outputs == null)
                    .forEach(dependency -> publisher.publishIfUnknown(
                            dependency, graph.unit(dependency.name).outputs()));
        }
        Wiring.Passed passed = graph.passedTo(entry.name, this::outputsOf);
        // A dependency that was never applied, or is gone already, must not block a destroy.
        if (!plain.isDestroy() && !passed.missing().isEmpty()) {
            throw new UnitException(passed.missing().get(0));
        }
        return passed.inputs();
    }

    private Outputs outputsOf(String dependency) {
        ReconcileEntry known = upstream.get(dependency);
        return requireNonNullElse(known == null ? null : known.outputs, Outputs.empty());
    }

    private UnitResult handOver(UnitResult result, OutputPublisher publisher) {
        try {
            if (result.succeeded() && deletion) {
                publisher.remove(entry);
            } else if (result.succeeded()) {
                publisher.publish(entry, result.outputs(), republish);
            } else if (result.status().equals(UnitStatus.PLANNED)) {
                publisher.publish(entry, graph.unit(entry.name).outputs(), republish);
            }
            return result;
        } catch (WaybillException unreadable) {
            // Outputs that nobody has asked for must not undo what the unit achieved.
            boolean wanted =
                    publisher.hasSink() || !graph.dependantsOf(entry.name).isEmpty();
            return wanted ? UnitCall.failed(entry.name, unreadable) : result;
        } catch (Throwable thrown) {
            return UnitCall.failed(entry.name, thrown);
        }
    }
}
