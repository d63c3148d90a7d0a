package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Terraform-Operator's later APIs, and references that leave a namespace. */
class TerraformVersionsTest extends TenantTest {
    private static final ResourceType SECOND =
            new ResourceType("tf.isaaguilar.com/v1alpha2", "Terraform", "terraforms");
    private static final ResourceType LATEST =
            new ResourceType("tf.galleybytes.com/v1beta1", "Terraform", "terraforms");

    @Test
    void laterVersionsSignInWithTheirOwnSecretsAndPublishWhatTheyChoose() throws IOException {
        tenant.commit(Map.of(
                "app/main.tf", """
                module "shared" { source = "git::%s//shared?ref=main" }
                output "size" { value = "small" }
                output "omitted" { value = 1 }
                output "password" {
                  value     = "hunter2"
                  sensitive = true
                }
                """.formatted(gitea.httpUrl()), "shared/main.tf", tenant.module("shared", "var.size")));
        Map<String, String> keys = Map.of(
                "token", gitea.newToken("read:repository").reveal(),
                "id_rsa", Gitea.sshKey().reveal(),
                "known_hosts", Gitea.knownHosts());
        String logins = """
                scmAuthMethods: [{host: "%s", git: {https: {tokenSecretRef: {name: git}}, ssh: {sshKeySecretRef: {name: git}}}}]
                """.formatted(URI.create(gitea.httpUrl()).getHost());
        cluster.kube.apply(Value.of(Map.of("apiVersion", "v1", "kind", "Secret", "stringData", keys))
                .with("metadata.name", "git")
                .toJson());
        tenant.start(tenant.controllers("work").gitAccess(url -> GitAccess.anonymous()));

        create(LATEST, "latest", gitea.httpUrl() + "//app?ref=main", logins + """
                outputsSecret: out
                writeOutputsToStatus: true
                outputsToOmit: [omitted]
                persistentVolumeSize: 10Gi
                """);
        create(SECOND, "second", gitea.sshUrl() + "//shared?ref=main", logins + "ignoreDelete: true");
        Value latest = cluster.await(LATEST, "latest", object -> object.has("status.outputs"));
        cluster.awaitReady(SECOND, "second");

        assertThat(latest.get("status.outputs").asStringMap()).isEqualTo(Map.of("size", "small"));
        assertThat(latest.get("metadata.finalizers").asStringList()).containsExactly("finalizer.tf.galleybytes.com");
        assertThat(tenant.secret("out")).isEqualTo(Map.of("size", "small", "password", "hunter2"));
        assertThat(cluster.events("latest"))
                .filteredOn(event -> event.startsWith("FieldIgnored"))
                .singleElement()
                .asString()
                .contains("spec.persistentVolumeSize");

        tenant.delete(ResourceType.SECRET, "git");
        tenant.delete(LATEST, "latest");
        cluster.awaitGone(LATEST, "latest");

        assertThat(tenant.journal()).containsExactly("create shared small", "create shared small", "destroy shared");
        assertThat(tenant.secret("out")).isEmpty();
        assertThat(new Cluster(cluster.serviceAccount).discover(TerraformCluster.OPERATOR))
                .contains(new Cluster.Served(true));
    }

    @Test
    void aSourceAndADependencyMayBeInAnotherNamespaceOnceThatIsAllowed() {
        Kube shared = new Kube();
        tenant.commit(Map.of("app/main.tf", tenant.module("app", "var.size"), "network/main.tf", "# nothing"));
        shared.apply(tenant.gitRepository("infra"));
        tenant.apply(flux("app", """
                approvePlan: auto, sourceRef: {kind: GitRepository, name: infra, namespace: %1$s},
                  dependsOn: [{name: network, namespace: %1$s}],
                  healthChecks: [{name: tls, type: http, url: "%2$s/livez"}],
                  runnerPodTemplate: {spec: {env: [{name: SSL_CERT_FILE, value: "%3$s"}]}}""".formatted(
                        shared.namespace(), Needs.service("WAYBILL_KUBE_URL"), Needs.service("WAYBILL_KUBE_CA"))));
        // Stands for an account that may list every namespace. Only these two are watched.
        cluster.start(WaybillOperator.builder(cluster.admin)
                .add(tenant.controllers("work")
                        .terraformOperator(false)
                        .allowCrossNamespaceReferences(true)
                        .build())
                .namespace(cluster.namespace())
                .namespace(shared.namespace()));

        assertThat(cluster.awaitReason(FLUX, "app", "DependencyNotReady")).contains(shared.namespace() + "/network");

        shared.apply(
                flux("network", """
                approvePlan: auto, backendConfig: {customConfiguration: %s}""".formatted(Value.of(tenant.consul("network")).toJson())));
        cluster.awaitReady(FLUX, "app");

        assertThat(tenant.journal()).containsExactly("create app small");

        Cluster admin = new Cluster(cluster.admin);
        shared.kubectl("", "patch", "terraforms.infra.contrib.fluxcd.io/network", "--type=json", "-p", """
                [{"op": "add", "path": "/metadata/finalizers/-", "value": "tf.dependency.of.app"}]""");
        shared.kubectl("", "delete", "terraforms.infra.contrib.fluxcd.io/network", "--wait=false");
        TestCluster.eventually(() -> assertThat(admin.find(FLUX, shared.namespace(), "network")
                        .flatMap(network -> TestCluster.ready(network, "message")))
                .hasValueSatisfying(message -> assertThat(message).contains(cluster.namespace() + "/app")));
        tenant.delete(FLUX, "app");
        TestCluster.eventually(() ->
                assertThat(admin.find(FLUX, shared.namespace(), "network")).isEmpty());
    }

    @Test
    void aRoleThatLacksTheNewestGroupStillRunsTheOthers() {
        cluster.kube.kubectl("", "patch", "role/waybill-terraform", "--type=json", "-p", """
                [{"op": "replace", "path": "/rules/0/apiGroups", "value": ["tf.isaaguilar.com"]}]""");
        TestCluster.eventually(
                () -> assertThat(new Cluster(cluster.serviceAccount).mayList(LATEST.path(cluster.namespace())))
                        .isFalse());

        tenant.start(tenant.controllers("work").tfController(false));
        create(SECOND, "second", gitea.httpUrl(), "serviceAccount: deployer");

        assertThat(cluster.awaitReason(SECOND, "second", "Invalid")).contains("spec.serviceAccount", "Job");
    }

    private void create(ResourceType type, String name, String source, String fields) {
        Value spec = Yaml.standard()
                .parse(fields, name)
                .with("terraformModule.source", source)
                .with("backend", "terraform {\n" + tenant.consul(name) + "}\n");
        tenant.apply(Value.of(Map.of("apiVersion", type.apiVersion(), "kind", type.kind(), "spec", spec))
                .with("metadata.name", name)
                .toJson());
    }
}
