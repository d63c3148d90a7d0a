package example;

import dev.waybill.kubernetes.TfeControllers;
import dev.waybill.kubernetes.WaybillOperator;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.UUID;

/** Watches a namespace that has no objects, on the API server of {@code .ci/services}. It needs the RunsCollector's CRD. */
public final class Main {
    public static void main(String[] args) throws IOException {
        Config cluster = new ConfigBuilder(Config.empty())
                .withMasterUrl(System.getenv("WAYBILL_KUBE_URL"))
                .withOauthToken(System.getenv("WAYBILL_KUBE_TOKEN"))
                .withCaCertFile(System.getenv("WAYBILL_KUBE_CA"))
                .build();
        try (KubernetesClient client =
                        new KubernetesClientBuilder().withConfig(cluster).build();
                WaybillOperator operator = WaybillOperator.builder(client)
                        .add(TfeControllers.builder(URI.create("https://tfe.invalid"))
                                .kinds("RunsCollector")
                                .build())
                        .namespace("empty-" + UUID.randomUUID())
                        .endpoint(new InetSocketAddress("127.0.0.1", 0))
                        .start()) {
            assert operator.isHealthy();
            int port = operator.endpoint().orElseThrow().getPort();
            URI.create("http://127.0.0.1:" + port + "/metrics")
                    .toURL()
                    .openStream()
                    .close();
        }
    }
}
