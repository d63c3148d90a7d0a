package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A team's way in, by the command alone: check, take over, read and approve. */
class HeldPlansTest {
    private static final String FLUX = "infra.contrib.fluxcd.io";
    private static final String OPERATOR = "tf.isaaguilar.com";
    private static final String DEPLOY = "../sdk-kubernetes/deploy/terraform/";

    private final Kube kube = new Kube();
    private final Map<String, String> environment = Map.of("KUBECONFIG", Needs.service("KUBECONFIG"));

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @Test
    void aPlanOfEitherKindIsReadAndThenApprovedByItsId(@TempDir Path work) throws Exception {
        remote.commit("Start", "main.tf", """
                output "city" { value = "Zürich" }
                output "password" {
                  value     = "hunter2-one"
                  sensitive = true
                }
                """);
        kube.installMissing(Path.of(DEPLOY + "crds.yaml"), Path.of(DEPLOY + "gitrepository-crd.yaml"));
        kube.apply("""
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: infra}
                spec: {url: "%1$s", interval: 1m, ref: {branch: main}}
                ---
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: app}
                spec: {interval: 1h, sourceRef: {kind: GitRepository, name: infra}}
                ---
                apiVersion: tf.isaaguilar.com/v1alpha1
                kind: Terraform
                metadata: {name: app}
                spec:
                  ignoreDelete: true
                  terraformModule: {address: "%1$s?ref=main"}
                  customBackend: |
                    terraform {
                      backend "consul" {
                        address = "%2$s"
                        path    = "%3$s/app"
                      }
                    }
                """.formatted(remote.httpUrl(), Needs.service("CONSUL_HTTP_ADDR"), kube.namespace()));

        assertThat(waybill("check", "--cluster").output()).contains("2 accepted", "0 refused");
        assertThat(waybill("plan", "show", "app").output()).contains("Give --group", FLUX, OPERATOR);
        assertThat(waybill("plan", "show", "app", "--group", FLUX).output()).contains("holds no plan");
        assertThat(waybill("plan", "show", "other").output()).contains("does not exist");

        FutureTask<Invocation> run = new FutureTask<>(
                () -> waybill("operator", "--only=tf-controller,terraform-operator", "--work-dir=" + work));
        Thread operator = new Thread(run);
        operator.start();
        try {
            readAndApprove(FLUX);
            readAndApprove(OPERATOR);
            for (String group : new String[] {FLUX, OPERATOR}) {
                kube.kubectl("", "wait", "--timeout=180s", "--for=condition=Ready", "terraforms." + group + "/app");
            }
        } finally {
            operator.interrupt();
            assertThat(run.get().output()).contains("Stopped.");
        }

        assertThat(kube.get("configmap/app-output").get("data.city").asString()).isEqualTo("Zürich");
        assertThat(kube.kubectl("", "get", "secrets", "-o", "name")).doesNotContain("tfplan");
    }

    private void readAndApprove(String group) {
        String object = "terraforms." + group + "/app";
        kube.kubectl("", "wait", "--timeout=180s", "--for=jsonpath={.status.plan.pending}", object);
        String id = kube.get(object).get("status.plan.pending").asString();

        Invocation shown = waybill("plan", "show", "app", "--group", group);
        Invocation wrong = waybill("plan", "approve", "app", id.substring(0, id.length() - 1), "--group", group);
        Invocation approved = waybill("plan", "approve", "app", id, "--group", group);

        assertThat(shown.output())
                .contains("\"Zürich\"", "(sensitive value)", "--group " + group + " app " + id)
                .doesNotContain("hunter2");
        assertThat(wrong.exit()).isEqualTo(1);
        assertThat(wrong.output()).contains("nothing was approved");
        assertThat(approved.exit()).as(approved.output()).isZero();
    }

    private Invocation waybill(String... arguments) {
        return Invocation.in(
                environment,
                Stream.concat(Stream.of(arguments), Stream.of("--namespace", kube.namespace()))
                        .toArray());
    }
}
