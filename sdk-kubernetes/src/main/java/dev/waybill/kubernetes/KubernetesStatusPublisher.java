package dev.waybill.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.StatusPatch;
import dev.waybill.pipeline.GroupVersionKind;
import dev.waybill.pipeline.StatusPublisher;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.net.HttpURLConnection;

/**
 * Carries out {@code KratixSdk.publishStatus} through a client of yours, and so from wherever a kubeconfig reaches.
 *
 * <pre>{@code
 * KratixSdk sdk = KratixSdk.builder().statusPublisher(KubernetesStatusPublisher.of(kubernetes)).build();
 * }</pre>
 *
 * <p>It needs {@code get} on the object's kind and {@code patch} on its status. Where Kratix has not given the kind's
 * plural, the API server is asked for it. Thread-safe, and does not own the client.
 */
public final class KubernetesStatusPublisher implements StatusPublisher {
    private final KubernetesClient client;

    private KubernetesStatusPublisher(KubernetesClient client) {
        this.client = requireNonNull(client, "client");
    }

    /** Publishes with this client's rights and timeouts. */
    public static KubernetesStatusPublisher of(KubernetesClient client) {
        return new KubernetesStatusPublisher(client);
    }

    @Override
    public void publish(Update update) {
        try {
            Resource<GenericKubernetesResource> object = locate(update);
            StatusPatch.apply(
                    update.resource().toString(),
                    update.status(),
                    () -> Json.parse(client.getKubernetesSerialization().asJson(object.require())),
                    patch -> send(object, patch));
        } catch (KubernetesClientException e) {
            throw new WaybillException(
                    "Cannot publish the status of " + update.resource() + ": "
                            + (e.getStatus() == null
                                    ? e.getMessage()
                                    : e.getStatus().getMessage()),
                    e);
        }
    }

    private Resource<GenericKubernetesResource> locate(Update update) {
        GroupVersionKind type = update.resource().getGroupVersionKind();
        String namespace = update.resource().getNamespace();
        String apiVersion = type.group().isEmpty() ? type.version() : type.group() + "/" + type.version();
        var objects = update.plural().isEmpty()
                ? client.genericKubernetesResources(apiVersion, type.kind())
                : client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup(type.group())
                        .withVersion(type.version())
                        .withKind(type.kind())
                        .withPlural(update.plural())
                        .withNamespaced(!namespace.isEmpty())
                        .build());
        String name = update.resource().getName();
        return namespace.isEmpty()
                ? objects.withName(name)
                : objects.inNamespace(namespace).withName(name);
    }

    private static boolean send(Resource<GenericKubernetesResource> object, Value patch) {
        try {
            object.subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), patch.toJson());
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
                return false;
            }
            throw e;
        }
    }
}
