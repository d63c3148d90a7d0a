package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A workspace's outputs, split as for a ConfigMap and a Secret. A string is its own text, and anything else is compact
 * JSON with numbers exact. Immutable, and sorted by name.
 */
public final class SyncOutputs {
    private final Outputs outputs;

    SyncOutputs(Outputs outputs) {
        this.outputs = outputs;
    }

    /** The outputs that are not marked sensitive. */
    public Map<String, String> plain() {
        return collect(false, Output::text);
    }

    /** The outputs that are marked sensitive. */
    public Map<String, Secret> sensitive() {
        return collect(true, Output::secret);
    }

    /** Both, with their types. */
    public Outputs typed() {
        return outputs;
    }

    private <T> Map<String, T> collect(boolean sensitive, Function<Output, T> form) {
        Map<String, T> byName = new TreeMap<>();
        outputs.filter(output -> output.isSensitive() == sensitive)
                .forEach(output -> byName.put(output.name(), form.apply(output)));
        return Collections.unmodifiableMap(byName);
    }

    @Override
    public String toString() {
        return outputs.toString();
    }
}
