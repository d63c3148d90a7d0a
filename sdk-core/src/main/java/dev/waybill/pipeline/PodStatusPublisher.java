package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.StatusPatch;

/** Patches the status subresource through the pod's service account, which Kratix allows to. */
final class PodStatusPublisher implements StatusPublisher {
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
        StatusPatch.apply(
                resource.toString(), update.status(), () -> api.get(path).requireSuccess(), patch -> {
                    KubeApi.Reply reply = api.mergePatch(path, patch);
                    if (reply.status() == 409) {
                        return false;
                    }
                    reply.requireSuccess();
                    return true;
                });
    }
}
