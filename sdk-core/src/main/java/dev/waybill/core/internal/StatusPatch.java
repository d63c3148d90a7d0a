package dev.waybill.core.internal;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Changes a Kubernetes object's status by a JSON merge patch, except that conditions merge by type. */
public final class StatusPatch {
    private static final int MAX_CONFLICTS = 20;

    private StatusPatch() {}

    /**
     * Returns once the change is stored.
     *
     * @param object names the object in a message
     * @param read gets the object as it is now
     * @param send sends a merge patch to the status subresource, and answers false to a conflict
     */
    public static void apply(String object, Value status, Supplier<Value> read, Predicate<Value> send) {
        for (int conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
            if (send.test(patch(status, read))) {
                return;
            }
        }
        throw new WaybillException("Cannot publish the status of " + object + ": other writers changed it first "
                + MAX_CONFLICTS + " times; try again later");
    }

    /**
     * A merge patch replaces a list whole, which would drop Kratix's own conditions. So those are merged here, and the
     * patch holds only if the object is still the one that was read.
     */
    private static Value patch(Value status, Supplier<Value> read) {
        Value patch = Value.emptyMap().with("status", status);
        if (!status.find(Conditions.KEY).orElse(Value.NULL).isList()) {
            return patch;
        }
        Value live = read.get();
        List<Value> existing = Conditions.in(live.find("status").orElse(Value.NULL));
        return patch.with("status." + Conditions.KEY, Conditions.merge(existing, Conditions.in(status)))
                .with("metadata.resourceVersion", live.get("metadata.resourceVersion"));
    }
}
