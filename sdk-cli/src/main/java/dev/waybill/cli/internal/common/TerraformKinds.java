package dev.waybill.cli.internal.common;

import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The kinds named {@code Terraform} that Waybill reads. */
public final class TerraformKinds {
    public static final String CROSS_NAMESPACE_FLAG = "--allow-cross-namespace-refs";
    public static final String CROSS_NAMESPACE_HELP = "Let an object refer to what is in another namespace.";

    private TerraformKinds() {}

    /** The newest version that the cluster serves of each, and so each object once. Never empty. */
    public static List<ResourceType> servedBy(KubernetesClient client) {
        Map<String, ResourceType> byGroup = new LinkedHashMap<>();
        for (String apiVersion : ManifestReader.API_VERSIONS) {
            if (!byGroup.containsKey(groupOf(apiVersion))
                    && Clusters.kindsOf(client, apiVersion).contains("Terraform")) {
                byGroup.put(groupOf(apiVersion), new ResourceType(apiVersion, "Terraform", "terraforms"));
            }
        }
        if (byGroup.isEmpty()) {
            throw new WaybillException("%s has no kind Terraform in any of %s. Check KUBECONFIG."
                    .formatted(client.getMasterUrl(), String.join(", ", ManifestReader.API_VERSIONS)));
        }
        return List.copyOf(byGroup.values());
    }

    public static String groupOf(String apiVersion) {
        return apiVersion.replaceFirst("/.*", "");
    }
}
