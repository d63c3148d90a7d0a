package dev.waybill.examples.shipped;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Installs the chart with Helm, and runs the image as its Deployment and then as its Job, each under its own Role. */
class ChartIT {
    private static final String CHART = "../sdk-kubernetes/deploy/chart";
    private static final String IMAGE = "waybill-under-test:1";
    private static final String OBJECT = "terraforms.infra.contrib.fluxcd.io/demo";

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path folder;

    private Process controller;

    @AfterEach
    void stop() throws InterruptedException {
        if (controller != null) {
            controller.destroy();
            controller.waitFor();
        }
    }

    @Test
    void theControllerRunsAModuleInAJobWithTheChartsRightsAlone() throws Exception {
        Needs.service("WAYBILL_KUBE_CONTROLLERS");
        Kube system = restricted();
        Kube tenant = restricted();
        Kube flux = new Kube();
        remote.commit("Start", "main.tf", "output \"city\" { value = \"Zürich\" }");
        flux.apply("""
                apiVersion: networking.k8s.io/v1
                kind: NetworkPolicy
                metadata: {name: allow-egress}
                spec: {podSelector: {}, ingress: [{from: [{podSelector: {}}]}]}
                """);
        Path values = Files.writeString(
                folder.resolve("values.yaml"), """
                image: %s
                namespaces: [%s]
                flux: {namespace: %3$s}
                crossNamespace: {allow: true, sourceNamespaces: [%3$s]}
                crds: {gitRepository: true}
                jobs: {template: {metadata: {labels: {team: payments}}}}
                """.formatted(IMAGE, tenant.namespace(), flux.namespace()));

        String installed = Image.run(helm("install", system.namespace(), "--values", values.toString()));

        Value spec = system.get("deployment/waybill").get("spec.template.spec");
        // A Deployment that breaks the standard only draws a warning, so ask about its pod.
        system.kubectl(
                Value.emptyMap()
                        .with("apiVersion", "v1")
                        .with("kind", "Pod")
                        .with("metadata.name", "controller")
                        .with("spec", spec)
                        .toJson(),
                "create",
                "--dry-run=server",
                "-f",
                "-");
        assertThat(installed).doesNotContain("PodSecurity");
        assertThat(flux.get("networkpolicy/" + system.namespace() + ".waybill")
                        .get("spec.ingress[0]")
                        .toJson())
                .contains(system.namespace(), "9090");
        assertThat(mayGetSecrets(system, system, "waybill")).isFalse();
        assertThat(mayGetSecrets(flux, system, "waybill")).isFalse();
        assertThat(mayGetSecrets(system, tenant, "tf-runner")).isFalse();
        assertThat(mayGetSecrets(tenant, tenant, "tf-runner")).isTrue();

        Image image = Image.unpack("operator.tar", Files.createDirectories(folder.resolve("image")));
        controller = new Pod(system, spec, folder.resolve("controller"))
                .on(image, UnaryOperator.identity())
                .redirectOutput(Path.of("target", "chart-controller.log").toFile())
                .redirectErrorStream(true)
                .start();
        flux.awaitEstablished("crd/gitrepositories.source.toolkit.fluxcd.io");
        flux.apply("""
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: demo}
                spec: {url: "%s", interval: 1m, ref: {branch: main}}
                """.formatted(remote.httpUrl()));
        tenant.apply("""
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: demo}
                spec:
                  interval: 1h
                  approvePlan: auto
                  storeReadablePlan: human
                  sourceRef: {kind: GitRepository, name: demo, namespace: %s}
                  writeOutputsToSecret: {name: outputs}
                """.formatted(flux.namespace()));

        Value pod = awaitPod(tenant);
        assertThat(pod.get("spec.containers[0].image").asString()).isEqualTo(IMAGE);
        assertThat(pod.get("metadata.labels.team").asString()).isEqualTo("payments");
        Image.run(new Pod(tenant, pod.get("spec"), folder.resolve("job")).on(image, UnaryOperator.identity()));
        tenant.kubectlForEach(
                "",
                "patch",
                "pod/" + pod.get("metadata.name").asString(),
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\": {\"phase\": \"Succeeded\"}}");

        tenant.kubectl("", "wait", "--timeout=180s", "--for=condition=Ready", OBJECT);
        assertThat(tenant.get("secret/outputs").get("data.city").asString()).isEqualTo("WsO8cmljaA==");
        assertThat(tenant.get("configmap/tfplan-default-demo")
                        .get("data.tfplan")
                        .asString())
                .contains("Zürich");
        assertThat(tenant.get("secret/tfstate-default-demo").has("data.tfstate"))
                .isTrue();

        Image.run(helm("upgrade", system.namespace(), "--values", values.toString(), "--set", "jobs.max=3"));
        assertThat(system.get("deployment/waybill").toJson()).contains("--max-jobs=3");
    }

    @Test
    void aNamespaceIsNotDeletedWhileItHoldsAnObject() throws Exception {
        Kube tenant = new Kube();
        Kube unwatched = new Kube();
        tenant.installMissing(Path.of(CHART, "../terraform/crds.yaml"));
        String guard = render("namespaces={" + tenant.namespace() + "}").stream()
                .filter(object -> object.get("kind").asString().startsWith("ValidatingAdmissionPolicy"))
                .map(Value::toJson)
                .collect(Collectors.joining("\n"));
        String object = """
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: demo}
                spec: {interval: 1h, sourceRef: {kind: GitRepository, name: demo}}
                """;
        tenant.apply(guard);
        try {
            tenant.apply(object);
            unwatched.apply(object);
            awaitAnswerToDeleting(tenant, "Terraform demo could not be torn down");
            awaitAnswerToDeleting(unwatched, "deleted (server dry run)");

            tenant.kubectl("", "delete", OBJECT);
            awaitAnswerToDeleting(tenant, "deleted (server dry run)");
        } finally {
            tenant.kubectl(guard, "delete", "-f", "-");
        }
    }

    /** The API server takes up a policy, and the kind that it reads, after up to half a minute. */
    private static void awaitAnswerToDeleting(Kube kube, String expected) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
        String answer;
        do {
            Thread.sleep(200);
            try {
                answer = kube.kubectl("", "delete", "namespace", kube.namespace(), "--dry-run=server");
            } catch (IllegalStateException refusal) {
                answer = String.valueOf(refusal.getMessage());
            }
        } while (!answer.contains(expected) && Instant.now().isBefore(deadline));
        assertThat(answer).contains(expected);
    }

    @Test
    void withoutJobsItKeepsToItsOwnNamespace() throws Exception {
        List<Value> objects = render("jobs.enabled=false,flux.networkPolicy=false");

        assertThat(objects)
                .filteredOn(object -> object.get("kind").asString().equals("CustomResourceDefinition"))
                .allMatch(crd -> crd.get("metadata.annotations").toJson().contains("resource-policy\":\"keep"))
                .map(crd -> crd.get("spec"))
                .hasSameElementsAs(Yaml.standard().readManifests(Path.of(CHART, "../terraform/crds.yaml")).stream()
                        .map(crd -> crd.get("spec"))
                        .toList());
        assertThat(objects)
                .flatMap(object -> object.find("metadata.namespace").stream().toList())
                .containsOnly(Value.of("own"));
        assertThat(Value.of(objects).toJson()).contains("--namespace=own").doesNotContain("--job-image", "\"jobs\"");
    }

    @Test
    void valuesThatWouldGiveAModuleTheControllersRightsAreRefused() throws Exception {
        assertThat(refusal("namespaces={own}")).contains("could get the controller's token");
        assertThat(refusal("jobs.enabled=false,namespaces={other}")).contains("a release for each tenant");
        assertThat(refusal("namespaces={other},jobs.enable=false")).contains("enable");
    }

    @Test
    void valuesThatWouldHaveNoEffectAreRefused() throws Exception {
        assertThat(refusal("namespaces={a},crossNamespace.sourceNamespaces={b}"))
                .contains("crossNamespace.allow");
        assertThat(refusal("namespaces={a},jobs.otherAccounts.b={deployer}")).contains("not among namespaces");
    }

    @Test
    void theOnlyRightOverTheWholeClusterIsToFindDependants() throws Exception {
        assertThat(render("namespaces={a},crossNamespace.allow=true"))
                .filteredOn(object -> object.get("kind").asString().equals("ClusterRole"))
                .extracting(role -> role.get("rules"))
                .containsExactly(Yaml.standard()
                        .parse(
                                "[{apiGroups: [infra.contrib.fluxcd.io], resources: [terraforms], verbs: [list]}]",
                                "rules"));
    }

    /** The chart is copied and given a group of its own, since other tests use the real one. */
    @Test
    void aCrdThatWouldDropTheStatusIsRefused() throws Exception {
        Kube kube = new Kube();
        String crd = """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: leftovers.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Leftover, plural: leftovers}
                  versions:
                  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
                      status: {type: object, properties: {phase: {type: string}}}}}}}
                """.formatted("tf." + kube.namespace() + ".example");
        Path copy = folder.resolve("chart");
        Image.run(new ProcessBuilder("cp", "-RL", CHART, copy.toString()));
        Files.writeString(copy.resolve("files/crds.yaml"), crd);
        ProcessBuilder install =
                helm("install", kube.namespace(), "--dry-run=server", "--set=namespaces={a},image=" + IMAGE);
        Collections.replaceAll(install.command(), CHART, copy.toString());

        kube.kubectl(crd, "apply", "-f", "-");
        try {
            assertThat(refusal(install)).contains("would drop each object's conditions");
            kube.kubectl(crd.replace("phase:", "conditions:"), "apply", "-f", "-");
            Image.run(install);
        } finally {
            kube.kubectl(crd, "delete", "--wait=false", "-f", "-");
        }
    }

    private static Kube restricted() {
        Kube kube = new Kube();
        kube.kubectl("", "label", "namespace", kube.namespace(), "pod-security.kubernetes.io/enforce=restricted");
        return kube;
    }

    private static boolean mayGetSecrets(Kube in, Kube of, String account) {
        String user = "--as=system:serviceaccount:" + of.namespace() + ":" + account;
        return switch (in.kubectlForEach("", "auth", "can-i", "get", "secrets", user)
                .strip()) {
            case "yes" -> true;
            case "no" -> false;
            default -> throw new AssertionError("kubectl auth can-i gave no answer");
        };
    }

    private Value awaitPod(Kube tenant) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(4));
        while (controller.isAlive() && Instant.now().isBefore(deadline)) {
            Optional<Value> pod =
                    Json.parse(tenant.kubectl("", "get", "pods", "-o", "json")).find("items[0]");
            if (pod.isPresent()) {
                return pod.get();
            }
            Thread.sleep(1000);
        }
        throw new AssertionError("No pod was made; see target/chart-controller.log. " + tenant.get(OBJECT));
    }

    private List<Value> render(String values) throws IOException, InterruptedException {
        Path rendered = folder.resolve("rendered");
        Image.run(helm("template", "own", "--set", "image=" + IMAGE + "," + values, "--output-dir=" + rendered));
        return Yaml.standard().readManifests(rendered);
    }

    private String refusal(String values) throws IOException, InterruptedException {
        return refusal(helm("template", "own", "--set", "image=" + IMAGE + "," + values));
    }

    private String refusal(ProcessBuilder command) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        Process helm = command.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile())
                .start();
        assertThat(helm.waitFor()).isNotZero();
        return Files.readString(errors);
    }

    private ProcessBuilder helm(String verb, String namespace, String... more) {
        List<String> command = new ArrayList<>(List.of(Needs.program("helm").toString(), verb, "waybill", CHART));
        command.addAll(List.of("--namespace", namespace, "--kubeconfig", Needs.service("KUBECONFIG")));
        command.addAll(List.of(more));
        ProcessBuilder helm = new ProcessBuilder(command);
        helm.environment().put("HOME", folder.toString());
        return helm;
    }
}
