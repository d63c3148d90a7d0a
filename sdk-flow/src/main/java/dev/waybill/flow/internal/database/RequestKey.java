package dev.waybill.flow.internal.database;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Text;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.WorkId;
import java.util.List;

/** Names one request. */
public record RequestKey(String promise, String namespace, String name) {
    public static RequestKey of(String promise, String namespace, String name) {
        return new RequestKey(promise, namespace.isEmpty() ? "default" : namespace, requireNonNull(name, "name"));
    }

    /** Refuses a name that no work could have. */
    public static RequestKey valid(String promise, Resource request) {
        RequestKey key = of(promise, request.getNamespace(), request.getName());
        WorkId unused = WorkId.resource(promise, "any", key.namespace, key.name);
        return key;
    }

    /** A digest, so that any text can be looked up. */
    String id() {
        return Digests.sha256Hex(Value.of(List.of(promise, namespace, name)).toJson());
    }

    @Override
    public String toString() {
        return Text.quote(promise + "/" + namespace + "/" + name);
    }
}
