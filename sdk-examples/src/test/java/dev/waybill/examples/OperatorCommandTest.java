package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Waybill;
import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorCommandTest {
    private final StringWriter printed = new StringWriter();

    private int run(Map<String, String> environment, String... arguments) {
        return Commands.of(new OperatorExample(environment))
                .setOut(new PrintWriter(printed, true))
                .setErr(new PrintWriter(printed, true))
                .execute(arguments);
    }

    @Test
    void syncsToTheEmbeddedFakeUntilItIsStopped() throws Exception {
        Kube kube = new Kube();
        String crd = Files.readString(Path.of("../sdk-kubernetes/deploy/hcp/crds/projects.yaml"));
        if (kube.kubectl("", "get", "--ignore-not-found", "crd/projects.app.terraform.io")
                .isEmpty()) {
            kube.apply(crd);
        }
        kube.awaitEstablished("crd/projects.app.terraform.io");
        try (FakeTfe alike = FakeTfe.start()) {
            kube.kubectl(
                    "",
                    "create",
                    "secret",
                    "generic",
                    "tfe",
                    "--from-literal=token=" + alike.token().reveal());
        }
        kube.apply("""
                apiVersion: app.terraform.io/v1alpha2
                kind: Project
                metadata: {name: demo}
                spec: {organization: acme, name: demo, token: {secretKeyRef: {name: tfe, key: token}}}
                """);
        Map<String, String> environment = Map.of("KUBECONFIG", Needs.service("KUBECONFIG"));
        FutureTask<Integer> exit =
                new FutureTask<>(() -> run(environment, "--namespace", kube.namespace(), "--lease", "waybill"));
        Thread operator = new Thread(exit);

        operator.start();
        try {
            kube.kubectl(
                    "",
                    "wait",
                    "--timeout=120s",
                    "--for=jsonpath={.status.name}=demo",
                    "projects.app.terraform.io/demo");
        } finally {
            operator.interrupt();
        }

        assertThat(exit.get()).isZero();
        assertThat(printed.toString()).contains("embedded fake", kube.namespace(), "Stopped.");
    }

    /** In a process of its own, since Terraform inherits from the real environment. */
    @Test
    void terraformGetsTheCloudsWorkloadIdentityAndNothingElse(@TempDir Path directory) throws Exception {
        Kube kube = new Kube();
        String crd = "crd/terraforms.tf.isaaguilar.com";
        if (kube.kubectl("", "get", "--ignore-not-found", crd).isEmpty()) {
            kube.apply(Files.readString(Path.of("../sdk-kubernetes/deploy/terraform/crds.yaml")));
        }
        kube.awaitEstablished(crd);
        Path seen = directory.resolve("seen");
        Path program = Files.writeString(directory.resolve("terraform"), "#!/bin/sh\nenv >> '" + seen + "'\nexit 1\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        List<String> identity = List.of(
                "AWS_ROLE_ARN", "AWS_WEB_IDENTITY_TOKEN_FILE", "AZURE_CLIENT_ID", "ARM_USE_OIDC", "GOOGLE_PROJECT");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Waybill.class.getName(),
                        "operator",
                        "--only=terraform-operator",
                        "--namespace=" + kube.namespace(),
                        "--terraform=" + program,
                        "--work-dir=" + directory.resolve("work"))
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile());
        identity.forEach(name -> command.environment().put(name, "given"));
        command.environment().put("UNRELATED", "given");
        command.environment().put("KUBECONFIG", Needs.service("KUBECONFIG"));

        try (GitRemote remote = GitRemote.create()) {
            remote.commit("First", "main.tf", "");
            kube.apply("""
                    apiVersion: tf.isaaguilar.com/v1alpha1
                    kind: Terraform
                    metadata: {name: app}
                    spec: {ignoreDelete: true, terraformModule: {address: "%s?ref=main"}}
                    """.formatted(remote.httpUrl()));
            Process operator = command.start();
            try {
                kube.kubectl(
                        "",
                        "wait",
                        "--timeout=120s",
                        "--for=condition=Ready=False",
                        "terraforms.tf.isaaguilar.com/app");
            } finally {
                operator.destroy();
                operator.waitFor();
            }
        }

        assertThat(Files.readAllLines(seen).stream()
                        .filter(line -> line.endsWith("=given"))
                        .map(line -> line.replace("=given", "")))
                .hasSameElementsAs(identity);
    }

    @Test
    void hasNoDefaultCluster(@TempDir Path directory) throws IOException {
        Path noContext = Files.writeString(directory.resolve("config"), "apiVersion: v1\nkind: Config\n");

        assertThat(run(Map.of())).isEqualTo(1);
        assertThat(run(Map.of("KUBECONFIG", noContext.toString()))).isEqualTo(1);
        assertThat(run(Map.of(), "--in-cluster")).isEqualTo(1);

        assertThat(printed.toString()).contains("no default cluster", "no current context", "only in a pod");
    }
}
