package dev.waybill.cli.internal.plan;

import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Conditions;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.review.HeldPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names one {@code Terraform} object of a cluster. */
final class ObjectOptions {
    @Parameters(index = "0", paramLabel = "NAME", description = "The Terraform object.")
    String name = "";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Its namespace; by default the current context's.")
    @Nullable
    String namespace;

    @Option(names = "--group", paramLabel = "GROUP", description = "Its API group, if two objects share the name.")
    @Nullable
    String group;

    HeldPlan heldPlan(KubernetesClient client) {
        Cluster cluster = new Cluster(client);
        String described = "Terraform " + namespaceIn(client) + "/" + name;
        Map<ResourceType, Value> found = new LinkedHashMap<>();
        List<WaybillException> denials = new ArrayList<>();
        for (ResourceType type : TerraformKinds.servedBy(client)) {
            if (group == null || group.equals(TerraformKinds.groupOf(type.apiVersion()))) {
                try {
                    cluster.find(type, namespaceIn(client), name).ifPresent(object -> found.put(type, object));
                } catch (WaybillException e) {
                    // An approver may have rights to only one of the kinds.
                    if (!(e.getCause() instanceof KubernetesClientException refusal
                            && refusal.getCode() == HttpURLConnection.HTTP_FORBIDDEN)) {
                        throw e;
                    }
                    denials.add(e);
                }
            }
        }
        if (found.isEmpty()) {
            throw denials.isEmpty()
                    ? new InvalidInputException(described + " does not exist. Check its name and --namespace.")
                    : denials.get(0);
        }
        if (found.size() > 1) {
            throw new InvalidInputException(described + " exists in more than one API group. Give --group with one of "
                    + found.keySet().stream()
                            .map(type -> TerraformKinds.groupOf(type.apiVersion()))
                            .toList()
                    + ".");
        }
        Map.Entry<ResourceType, Value> only = found.entrySet().iterator().next();
        return HeldPlan.find(cluster, only.getKey(), only.getValue())
                .orElseThrow(() -> new WaybillException(described + " holds no plan." + readiness(only.getValue())));
    }

    String asArguments(KubernetesClient client) {
        return "-n " + namespaceIn(client) + (group == null ? "" : " --group " + group) + " " + name;
    }

    private String namespaceIn(KubernetesClient client) {
        return Optional.ofNullable(namespace)
                .or(() -> Optional.ofNullable(client.getNamespace()))
                .orElse("default");
    }

    private static String readiness(Value object) {
        return Conditions.in(object.find("status").orElse(Value.NULL)).stream()
                .filter(condition -> "Ready".equals(Conditions.typeOf(condition)))
                .flatMap(ready -> ready.find("reason").stream())
                .map(reason -> " Its Ready condition says " + reason.asString() + ".")
                .findFirst()
                .orElse("");
    }
}
