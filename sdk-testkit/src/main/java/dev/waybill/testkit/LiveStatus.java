package dev.waybill.testkit;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Conditions;
import dev.waybill.pipeline.StatusPublisher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stands in for the status of the object in the cluster. */
final class LiveStatus implements StatusPublisher {
    private final List<Value> updates = new ArrayList<>();
    private Value status;

    LiveStatus(Value initial) {
        status = initial;
    }

    @Override
    public synchronized void publish(Update update) {
        Value patch = update.status();
        updates.add(patch);
        if (patch.find(Conditions.KEY).filter(Value::isList).isPresent()) {
            patch = patch.with(Conditions.KEY, Conditions.merge(Conditions.in(status), Conditions.in(patch)));
        }
        status = mergePatch(status, patch);
    }

    synchronized Value current() {
        return status;
    }

    synchronized List<Value> updates() {
        return List.copyOf(updates);
    }

    private static Value mergePatch(Value target, Value patch) {
        if (!patch.isMap()) {
            return patch;
        }
        Value merged = target.isMap() ? target : Value.emptyMap();
        for (Map.Entry<String, Value> entry : patch.asMap().entrySet()) {
            String path = Value.pathOf(entry.getKey());
            merged = entry.getValue().isNull()
                    ? merged.without(path)
                    : merged.with(path, mergePatch(merged.find(path).orElse(Value.NULL), entry.getValue()));
        }
        return merged;
    }
}
