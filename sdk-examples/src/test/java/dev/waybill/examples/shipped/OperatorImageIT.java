package dev.waybill.examples.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Starts the image as each shipped Deployment would, under its Role, with only the server and the port changed. */
class OperatorImageIT {
    private static final Path DEPLOY = Path.of("../sdk-kubernetes/deploy");

    private final Kube kube = new Kube();

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path folder;

    private Process operator;

    @AfterEach
    void stop() throws InterruptedException {
        if (operator != null) {
            operator.destroy();
            operator.waitFor();
        }
    }

    @Test
    void theHcpDeploymentSyncsAProject() throws Exception {
        start("hcp", "crds");
        kube.kubectl(
                "",
                "create",
                "secret",
                "generic",
                "tfe",
                "--from-literal=token=" + fake.token().reveal());
        kube.apply("""
                apiVersion: app.terraform.io/v1alpha2
                kind: Project
                metadata: {name: demo}
                spec: {organization: acme, name: demo, token: {secretKeyRef: {name: tfe, key: token}}}
                """);

        kube.kubectl(
                "", "wait", "--timeout=120s", "--for=jsonpath={.status.name}=demo", "projects.app.terraform.io/demo");
        assertThat(fake.read("/organizations/acme/projects").toJson()).contains("demo");
    }

    @Test
    void theTerraformDeploymentAppliesAModule() throws Exception {
        remote.commit("Start", "main.tf", "output \"city\" { value = \"Zürich\" }");
        start("terraform", "crds.yaml", "gitrepository-crd.yaml");
        kube.apply("""
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: demo}
                spec: {url: "%s", interval: 1m, ref: {branch: main}}
                ---
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: demo}
                spec:
                  interval: 1m
                  approvePlan: auto
                  sourceRef: {kind: GitRepository, name: demo}
                  writeOutputsToSecret: {name: outputs}
                """.formatted(remote.httpUrl()));

        kube.kubectl("", "wait", "--timeout=120s", "--for=create", "secret/outputs");
        assertThat(kube.get("secret/outputs").get("data.city").asString())
                .isBase64()
                .asBase64Decoded()
                .asString(UTF_8)
                .isEqualTo("Zürich");
    }

    private void start(String family, String... crds) throws Exception {
        for (String crd : crds) {
            String path = DEPLOY.resolve(family).resolve(crd).toString();
            kube.kubectl("", "apply", "--server-side", "--force-conflicts", "-f", path);
            kube.awaitEstablished("--filename=" + path);
        }
        kube.apply(Files.readString(DEPLOY.resolve(family).resolve("rbac.yaml")));
        Value pod = Yaml.standard().readAll(DEPLOY.resolve(family).resolve("deployment.yaml")).stream()
                .flatMap(manifest -> manifest.find("spec.template.spec").stream())
                .findFirst()
                .orElseThrow();
        Image image = Image.unpack("operator.tar", Files.createDirectories(folder.resolve("image")));
        operator = new Pod(kube, pod, folder)
                .on(image, arg -> arg.replaceAll("^--tfe=.*", "--tfe=" + fake.address()))
                .redirectOutput(
                        Path.of("target", "operator-image-" + family + ".log").toFile())
                .redirectErrorStream(true)
                .start();
    }
}
