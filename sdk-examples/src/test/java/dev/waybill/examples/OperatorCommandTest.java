package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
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
        kube.kubectl("", "wait", "--for=condition=Established", "crd/projects.app.terraform.io");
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

    @Test
    void hasNoDefaultCluster(@TempDir Path directory) throws IOException {
        Path noContext = Files.writeString(directory.resolve("config"), "apiVersion: v1\nkind: Config\n");

        assertThat(run(Map.of())).isEqualTo(1);
        assertThat(run(Map.of("KUBECONFIG", noContext.toString()))).isEqualTo(1);
        assertThat(run(Map.of(), "--in-cluster")).isEqualTo(1);

        assertThat(printed.toString()).contains("no default cluster", "no current context", "only in a pod");
    }
}
