package dev.waybill.kubernetes;

import dev.waybill.kubernetes.internal.pass.Kind;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;

/**
 * Some kinds with their settings, for a {@link WaybillOperator} to run. Each family of kinds is a final subclass with a
 * builder. Immutable, and holds nothing to close.
 */
public abstract class Controllers {
    Controllers() {}

    /** Makes the kinds afresh: once to check that they are installed, and then each time the operator takes the lead. */
    abstract List<Kind> kinds(MeterRegistry meters);
}
