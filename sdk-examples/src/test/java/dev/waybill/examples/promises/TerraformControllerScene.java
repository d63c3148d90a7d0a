package dev.waybill.examples.promises;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.TerraformControllers;
import dev.waybill.kubernetes.WaybillOperator;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;

/**
 * Both {@code Terraform} kinds on the real API server, with a module that repeats its secret in a plan, an output and a
 * failure; and then the Jobs that are made for them. All but the namespace's Secrets is searched.
 */
final class TerraformControllerScene implements Scene {
    private static final String FLUX = "terraforms.infra.contrib.fluxcd.io";
    private static final String OPERATOR = "terraforms.tf.galleybytes.com";
    private static final String INDISCREET = """
            variable "password" {}
            variable "exit" { default = 0 }
            resource "terraform_data" "thing" {
              input = "db://${var.password}"
              provisioner "local-exec" { command = "echo ${var.password} $CLOUD_LOGIN; exit ${var.exit}" }
            }
            output "address" { value = terraform_data.thing.output }
            output "size" { value = "small" }
            """;

    private final Kube kube = new Kube();

    @Override
    public void play(Stage stage) {
        Path deploy = Path.of("../sdk-kubernetes/deploy/terraform");
        kube.installMissing(deploy.resolve("crds.yaml"), deploy.resolve("gitrepository-crd.yaml"));
        try (GitRemote remote = GitRemote.create();
                KubernetesClient cluster = Clusters.ofKubeconfig(System.getenv())) {
            createObjects(stage, remote);
            try (WaybillOperator operator = start(cluster, controllers(stage))) {
                stage.show(operator);
                await("condition=Ready", OPERATOR + "/applied");
                await("jsonpath={.status.plan.pending}", FLUX + "/held");
                await("jsonpath={.status.reconciliationFailures}", FLUX + "/failing");
            }
            showAll(stage, "db://", "local-exec provisioner error", "\"size\": \"small\"");

            kube.kubectl("", "annotate", OPERATOR + "/applied", "reconcile.fluxcd.io/requestedAt=now");
            try (WaybillOperator operator = start(cluster, controllers(stage).jobImage("images.invalid/waybill:1"))) {
                stage.show(operator);
                for (String object : new String[] {OPERATOR + "/applied", FLUX + "/held"}) {
                    String uid = kube.get(object).get("metadata.uid").asString();
                    kube.kubectl(
                            "", "wait", "--timeout=120s", "--for=create", "jobs", "-l", "waybill.dev/runs-of=" + uid);
                }
            }
            showAll(stage, "waybill-inputs");
        }
    }

    private void createObjects(Stage stage, GitRemote remote) {
        Secret gitPassword = stage.plant("a source's password");
        remote.commit("Start", "main.tf", INDISCREET);
        remote.requireCredentials("me", gitPassword.reveal());
        String flux = """
                ---
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: %s}
                spec: {interval: 1h, retryInterval: 1h, sourceRef: {kind: GitRepository, name: infra}, storeReadablePlan: human,
                  varsFrom: [{kind: Secret, name: app, varsKeys: ["TF_VAR_password:password"]}],
                  runnerPodTemplate: {spec: {envFrom: [{secretRef: {name: app}}]}}, %s}
                """;
        String backend =
                "terraform {\n backend \"kubernetes\" {\n secret_suffix = \"applied\"\n namespace = \"%s\"\n config_path = \"%s\"\n}\n}\n"
                        .formatted(kube.namespace(), Needs.service("KUBECONFIG"));
        kube.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: app}
                stringData: {TF_VAR_password: "%s", CLOUD_LOGIN: "%s"}
                ---
                {apiVersion: v1, kind: Secret, metadata: {name: git}, stringData: {username: me, password: "%s"}}
                ---
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: infra}
                spec: {url: "%4$s", interval: 1h, ref: {branch: main}, secretRef: {name: git}}
                ---
                apiVersion: tf.galleybytes.com/v1beta1
                kind: Terraform
                metadata: {name: applied}
                spec:
                  terraformModule: {source: "%4$s?ref=main"}
                  scmAuthMethods: [{host: "127.0.0.1", git: {https: {tokenSecretRef: {name: git, key: password}}}}]
                  backend: %5$s
                  credentials: [{secretNameRef: {name: app}}]
                  writeOutputsToStatus: true
                """.formatted(
                                stage.plant("a variable from a Secret").reveal(),
                                stage.plant("a credential from a Secret").reveal(),
                                gitPassword.reveal(),
                                remote.httpUrl(),
                                Value.of(backend).toJson())
                        .replace("source: \"http://", "source: \"http://me@")
                + flux.formatted("held", "destroyResourcesOnDeletion: true")
                + flux.formatted("failing", "approvePlan: auto, vars: [{name: exit, value: 1}]"));
    }

    private static TerraformControllers.Builder controllers(Stage stage) {
        return TerraformControllers.builder(stage.vault())
                .kubeconfig(Path.of(Needs.service("KUBECONFIG")))
                .engine(engine -> engine.binary(Needs.program("terraform").toString()));
    }

    private WaybillOperator start(KubernetesClient cluster, TerraformControllers.Builder controllers) {
        return WaybillOperator.builder(cluster)
                .namespace(kube.namespace())
                .add(controllers.build())
                .start();
    }

    private void await(String condition, String object) {
        kube.kubectl("", "wait", "--timeout=120s", "--for=" + condition, object);
    }

    /** Fails unless the places where a secret could be are among what is shown. */
    private void showAll(Stage stage, String... expected) {
        String shown =
                stage.show(kube.kubectl("", "get", FLUX + "," + OPERATOR + ",events,configmaps,jobs", "-o", "json"));
        for (String text : expected) {
            if (!shown.contains(text)) {
                throw new AssertionError("Expected the namespace to show " + text);
            }
        }
    }
}
