package dev.waybill.examples.promises;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.core.Secret;
import dev.waybill.kubernetes.TfeControllers;
import dev.waybill.kubernetes.WaybillOperator;
import dev.waybill.testing.Kube;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A controller on the real API server, with a token that is quoted back and a variable from a Secret. Statuses and events are searched. */
final class OperatorScene implements Scene {
    private static final String KIND = "workspaces.app.terraform.io";

    @Override
    public void play(Stage stage) throws IOException {
        Kube kube = new Kube();
        if (kube.kubectl("", "get", "--ignore-not-found", "crd/" + KIND).isEmpty()) {
            kube.apply(Files.readString(Path.of("../sdk-kubernetes/deploy/hcp/crds/workspaces.yaml")));
            kube.awaitEstablished("crd/" + KIND);
        }
        Secret token = stage.plant("a team's token");
        kube.apply("""
                {apiVersion: v1, kind: Secret, metadata: {name: app}, stringData: {token: "%s", password: "%s"}}
                ---
                apiVersion: app.terraform.io/v1alpha2
                kind: Workspace
                metadata: {name: app}
                spec:
                  organization: acme
                  name: app
                  token: {secretKeyRef: {name: app, key: token}}
                  terraformVariables:
                  - {name: password, sensitive: true, valueFrom: {secretKeyRef: {name: app, key: password}}}
                """.formatted(
                        token.reveal(), stage.plant("a variable from a Secret").reveal()));

        try (FakeTfe fake = FakeTfe.builder().token(token).start();
                KubernetesClient cluster = Clusters.ofKubeconfig(System.getenv())) {
            fake.inject(Fault.status(500, "Refused Bearer " + token.reveal()));
            try (WaybillOperator operator = WaybillOperator.builder(cluster)
                    .namespace(kube.namespace())
                    .add(TfeControllers.builder(fake.address())
                            .kinds("Workspace")
                            .build())
                    .start()) {
                stage.show(operator);
                kube.kubectl("", "wait", "--timeout=120s", "--for=condition=Ready", KIND + "/app");
            }
        }
        stage.show(kube.kubectl("", "get", KIND + ",events,configmaps", "-o", "json"));
    }
}
