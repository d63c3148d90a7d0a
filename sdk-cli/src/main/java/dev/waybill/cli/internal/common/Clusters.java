package dev.waybill.cli.internal.common;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Clients for a cluster that was named outright. Left alone, fabric8 would fall back to one that was not. */
public final class Clusters {
    private Clusters() {}

    /** For the current context of the one file in {@code KUBECONFIG}. */
    public static KubernetesClient ofKubeconfig(Map<String, String> environment) {
        Path file = Path.of(environment.getOrDefault("KUBECONFIG", ""));
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException("KUBECONFIG must name one file, and is '" + file
                    + "'. There is no default cluster; an operator in a pod takes --in-cluster.");
        }
        Value kubeconfig = Yaml.standard().read(file);
        Optional<Value> server = kubeconfig
                .find("current-context")
                .flatMap(context -> named(kubeconfig, "contexts", context))
                .flatMap(context -> context.find("context.cluster"))
                .flatMap(cluster -> named(kubeconfig, "clusters", cluster))
                .flatMap(cluster -> cluster.find("cluster.server"));
        if (server.isEmpty()) {
            throw new InvalidInputException(
                    file + " has no current context with a server. Run kubectl config use-context.");
        }
        Config config = Config.fromKubeconfig(file.toFile());
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    /** For the cluster that this pod is in, as its service account. */
    public static KubernetesClient ofPod(Map<String, String> environment) {
        if (!environment.containsKey("KUBERNETES_SERVICE_HOST")) {
            throw new InvalidInputException("--in-cluster works only in a pod. Elsewhere, set KUBECONFIG.");
        }
        return new KubernetesClientBuilder().build();
    }

    /** The kinds that the cluster serves in this version of a group; none if it does not know it. */
    public static List<String> kindsOf(KubernetesClient client, String apiVersion) {
        APIResourceList served;
        try {
            served = client.getApiResources(apiVersion);
        } catch (KubernetesClientException e) {
            throw new WaybillException(
                    "Cannot ask %s for its kinds: %s".formatted(client.getMasterUrl(), e.getMessage()), e);
        }
        return served == null
                ? List.of()
                : served.getResources().stream()
                        .map(APIResource::getKind)
                        .distinct()
                        .toList();
    }

    private static Optional<Value> named(Value kubeconfig, String list, Value name) {
        return kubeconfig.find(list).map(Value::asList).orElse(List.of()).stream()
                .filter(entry -> entry.find("name").equals(Optional.of(name)))
                .findFirst();
    }
}
