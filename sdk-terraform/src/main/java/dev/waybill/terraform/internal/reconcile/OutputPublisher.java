package dev.waybill.terraform.internal.reconcile;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.OutputSink;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitException;
import java.util.List;

/** Takes turns at an {@link OutputSink}, and notes in each unit's entry what the sink holds. */
final class OutputPublisher {
    private final OutputSink sink;

    OutputPublisher(OutputSink sink) {
        this.sink = sink;
    }

    boolean hasSink() {
        return !sink.equals(ReconcileDriver.NO_SINK);
    }

    /** Hands over the outputs if they differ from the last, or regardless if {@code again}. */
    synchronized void publish(ReconcileEntry entry, Outputs outputs, boolean again) {
        if (again || !outputs.equals(entry.outputs)) {
            call(entry, () -> sink.write(entry.name, outputs));
            entry.outputs = outputs;
        }
    }

    /** Hands over outputs read on behalf of another unit, unless the unit's own attempt has got there first. */
    synchronized void publishIfUnknown(ReconcileEntry entry, Outputs outputs) {
        if (entry.outputs == null) {
            publish(entry, outputs, false);
        }
    }

    synchronized void remove(ReconcileEntry entry) {
        call(entry, () -> sink.remove(entry.name));
        entry.outputs = null;
    }

    private static void call(ReconcileEntry entry, Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            String cause = e instanceof WaybillException ? e.getMessage() : e.toString();
            throw new UnitException(
                    "The output sink failed for unit " + Text.quote(entry.name) + ": " + cause, List.of(), e);
        }
    }
}
