package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Conditions;
import java.util.List;

/** Patches the status subresource through the pod's service account, which Kratix allows to. */
final class PodStatusPublisher implements StatusPublisher {
    private static final int MAX_CONFLICTS = 20;

    private final Cluster cluster;

    PodStatusPublisher(Cluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public void publish(Update update) {
        Resource resource = update.resource();
        if (update.plural().isEmpty()) {
            throw new InvalidInputException("Cannot publish the status of " + resource
                    + ": KRATIX_CRD_PLURAL is unset; outside a pipeline, give KratixSdk.builder() a statusPublisher");
        }
        GroupVersionKind type = resource.getGroupVersionKind();
        String apiVersion = type.group().isEmpty() ? type.version() : type.group() + "/" + type.version();
        String path = Cluster.path(apiVersion, update.plural(), resource.getNamespace()) + "/"
                + Cluster.segment(resource.getName()) + "/status";
        KubeApi api = cluster.api();
        for (int conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
            KubeApi.Reply reply = api.mergePatch(path, patch(api, path, update.status()));
            if (reply.status() != 409) {
                reply.requireSuccess();
                return;
            }
        }
        throw new WaybillException("Cannot publish the status of " + resource + ": other writers changed it first "
                + MAX_CONFLICTS + " times; try again later");
    }

    /**
     * A merge patch replaces a list whole, which would drop Kratix's own conditions. So those are merged here, and the
     * patch holds only if the object is still the one that was read.
     */
    private static Value patch(KubeApi api, String path, Value status) {
        Value patch = Value.emptyMap().with("status", status);
        if (!status.find(Conditions.KEY).orElse(Value.NULL).isList()) {
            return patch;
        }
        Value live = api.get(path).requireSuccess();
        List<Value> existing = Conditions.in(live.find("status").orElse(Value.NULL));
        return patch.with("status." + Conditions.KEY, Conditions.merge(existing, Conditions.in(status)))
                .with("metadata.resourceVersion", live.get("metadata.resourceVersion"));
    }
}
