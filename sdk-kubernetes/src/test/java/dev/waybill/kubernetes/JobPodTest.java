package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static dev.waybill.kubernetes.TerraformCluster.flux;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What a module can and cannot do in its pod, and the effect of each field that shapes that pod. */
class JobPodTest extends JobTenantTest {
    /** With the one right that every Job needs. */
    private static final String ACCOUNT = """
            {apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer}}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata: {name: deployer}
            rules: [{apiGroups: [""], resources: [secrets], verbs: [create]}]
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: deployer}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: deployer}
            subjects: [{kind: ServiceAccount, name: deployer}]
            ---
            """;

    /** The controller lives in another namespace, where it has a Secret, and may work in the tenant's. */
    @Test
    void aModuleIsDeniedAnotherNamespacesSecretsAndTheControllersToken() {
        try (TestCluster home = new TestCluster(TerraformCluster.DEPLOY.resolve("rbac.yaml"))) {
            home.kube.apply("{\"apiVersion\": \"v1\", \"kind\": \"Secret\", \"metadata\": {\"name\": \"theirs\"}}");
            for (String binding : List.of("waybill-terraform", "waybill-terraform-jobs")) {
                cluster.kube.kubectl(
                        "", "patch", "rolebinding/" + binding, "--type=merge", "-p", """
                        {"subjects": [{"kind": "ServiceAccount", "name": "waybill-terraform", "namespace": "%s"}]}
                        """.formatted(home.namespace()));
            }
            tenant.commit(Map.of("app/main.tf", running("sh probe"), "app/probe", """
                    account=/var/run/secrets/kubernetes.io/serviceaccount
                    ask() {
                      what=$1 path=$2; shift 2
                      echo "$what $(curl -q -s --noproxy '*' -o /dev/null -w '%%{http_code}' --cacert $account/ca.crt \\
                        -H "Authorization: Bearer $(cat $account/token)" -H 'Content-Type: application/json' "$@" \\
                        "https://$KUBERNETES_SERVICE_HOST:$KUBERNETES_SERVICE_PORT/api/v1/$path")"
                    }
                    ask own-secret namespaces/%1$s/secrets/infra-git
                    ask their-secret namespaces/%2$s/secrets/theirs
                    ask all-secrets secrets
                    ask new-secret namespaces/%2$s/secrets -d '{"metadata": {"name": "mine"}}'
                    ask controllers-token namespaces/%2$s/serviceaccounts/waybill-terraform/token -d '{}'
                    { env; cat $account/token; cat /waybill/inputs/*.chunk | gunzip; } > '%3$s/seen'
                    """.formatted(
                            cluster.namespace(), home.namespace(), directory)));
            tenant.apply(tenant.gitRepository("infra") + flux("app", "approvePlan: auto"));
            home.start(WaybillOperator.builder(home.serviceAccount)
                    .add(jobs.controllers().build())
                    .namespace(cluster.namespace()));
            cluster.awaitReady(FLUX, "app");

            assertThat(tenant.journal())
                    .containsExactly(
                            "own-secret 200",
                            "their-secret 403",
                            "all-secrets 403",
                            "new-secret 403",
                            "controllers-token 403");
            assertThat(directory.resolve("seen"))
                    .content(ISO_8859_1)
                    .contains("KUBERNETES_SERVICE_HOST", "\"approvesEveryPlan\"")
                    .doesNotContain(home.token, Gitea.password().reveal());
        }
    }

    @Test
    void tfControllersAccountImageVolumesAndWebhookTakeEffect() throws IOException {
        List<Value> reviewed = new CopyOnWriteArrayList<>();
        HttpServer webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> {
            try (exchange) {
                reviewed.add(Json.parse(exchange.getRequestBody()));
                byte[] reply = "{\"passed\": %s}".formatted(reviewed.size() > 1).getBytes(UTF_8);
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
            }
        });
        webhook.start();
        try {
            tenant.commit(Map.of("app/main.tf", running("sh probe"), "app/probe", """
                    cat /keys/key /shared/note
                    cut -d. -f2 /var/run/secrets/kubernetes.io/serviceaccount/token | tr _- /+ | base64 -d 2>/dev/null \\
                      | grep -o 'system:serviceaccount:[^"]*'
                    tofu version | grep -o ^OpenTofu
                    echo "$POD" | grep -o ^tf-app
                    """));
            Value object = Yaml.standard()
                    .parse(
                            flux("app", """
                    approvePlan: auto, retryInterval: 300ms, serviceAccountName: deployer, alwaysCleanupRunnerPod: false,
                    webhooks: [{stage: post-planning, url: "http://127.0.0.1:%d/", testExpression: "${{ .passed }}"}],
                    runnerPodTemplate: {metadata: {labels: {team: payments}}, spec: {
                      image: %s,
                      env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}],
                      initContainers: [{name: prepare, image: %2$s, command: [/bin/sh, -c, "echo prepared > /shared/note"],
                                        volumeMounts: [{name: shared, mountPath: /shared}]}],
                      volumes: [{name: keys, secret: {secretName: keys}}, {name: shared, emptyDir: {}}],
                      volumeMounts: [{name: keys, mountPath: /keys}, {name: shared, mountPath: /shared}]}}
                    """.formatted(webhook.getAddress().getPort(), JobCluster.OWN_IMAGE))
                                    .replace("---\n", ""),
                            "app");
            tenant.apply(tenant.gitRepository("infra") + ACCOUNT
                    + "{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {key: \"mounted\\n\"}}\n---\n"
                    + Yaml.standard()
                            .write(object.with("spec.backendConfig.customConfiguration", tenant.consul("app"))));
            jobs.start();
            cluster.awaitReady(FLUX, "app");
        } finally {
            webhook.stop(0);
        }

        assertThat(tenant.journal())
                .containsExactly(
                        "mounted",
                        "prepared",
                        "system:serviceaccount:" + cluster.namespace() + ":deployer",
                        "OpenTofu",
                        "tf-app");
        assertThat(cluster.events("app")).anyMatch(event -> event.contains("refused the plan"));
        assertThat(reviewed).hasSize(2).allMatch(payload -> payload.has("status.tfplan.resource_changes"));
        assertThat(jobs.podsThatBegan("app", "apply")).hasSize(1);
        assertThat(jobs.jobs())
                .singleElement()
                .matches(kept -> kept.has("spec.template.metadata.labels.team"), "is the last Job, with its label");
    }

    /** Its image also lacks a library that the JRE needs, so the ones that were brought along are used. */
    @Test
    void terraformOperatorsAccountImageScriptsAndGitLoginTakeEffect() {
        tenant.commit(Map.of(
                "app/main.tf",
                "module \"private\" { source = \"git::" + gitea.httpUrl() + "//private?ref=main\" }\n",
                "private/main.tf",
                running("echo applied the private module")));
        tenant.apply("{apiVersion: v1, kind: Secret, metadata: {name: git}, stringData: {token: %s}}\n---\n"
                        .formatted(gitea.newToken("read:repository").reveal())
                + ACCOUNT
                + tenant.operator("app", """
                        terraformModule: "%s//app?ref=main", serviceAccount: deployer, terraformRunner: %s,
                        scmAuthMethods: [{host: "%s", git: {https: {tokenSecretRef: {name: git}}}}],
                        preInitScript: "echo before in $HOSTNAME | cut -c-16 >> %4$s",
                        postApplyScript: "echo after >> %4$s"
                        """.formatted(
                                gitea.httpUrl(),
                                JobCluster.BARE_IMAGE,
                                URI.create(gitea.httpUrl()).getAuthority(),
                                directory.resolve("journal"))));
        tenant.start(jobs.controllers().gitAccess(url -> GitAccess.anonymous()));
        cluster.awaitReady(OPERATOR, "app");

        assertThat(tenant.journal()).containsExactly("before in tf-app", "applied the private module", "after");
        assertThat(jobs.kubelet.specs())
                .singleElement()
                .matches(pod -> pod.get("spec.serviceAccountName").asString().equals("deployer"));
    }

    /** A module that runs a command, and puts what it prints in the journal. */
    private String running(String command) {
        return """
                resource "terraform_data" "thing" {
                  provisioner "local-exec" { command = "%s >> '%s'" }
                }
                """.formatted(command, directory.resolve("journal"));
    }
}
