package dev.waybill.examples.gitops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ManifestGraph;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manifests of both projects' introductions, on real Terraform, Gitea, Kubernetes, Consul and S3. */
class FoundingManifestsConformanceTest {
    @TempDir
    Path root;

    @RegisterExtension
    final Gitea git = new Gitea();

    private final String unique = "t" + UUID.randomUUID().toString().substring(0, 8);
    private final SettableClock clock = new SettableClock();
    private String stateNamespace = "default";

    /** One resource that notes its creation and destruction in a journal. */
    private String module(String name, String input) {
        return """
                resource "terraform_data" "this" {
                  input = %3$s
                  provisioner "local-exec" { command = "echo create %1$s >> %2$s" }
                  provisioner "local-exec" {
                    when    = destroy
                    command = "echo destroy %1$s >> %2$s"
                  }
                }
                """.formatted(name, root.resolve("journal"), input);
    }

    private String sharedResources(String subnet) {
        return module("shared", "\"" + subnet + "\"") + """
                output "subnet_id" { value = terraform_data.this.output }
                output "resource_group_name" { value = "rg-shared" }
                """;
    }

    private String greeter(String greeting) {
        return module("hello", "\"" + greeting + "\"") + "output \"example\" { value = terraform_data.this.output }\n";
    }

    private static List<Value> founding(String file) {
        return Yaml.standard().readManifests(Needs.shared("data/manifests/founding/" + file));
    }

    private CliEngine engine(String tool, String directory) {
        Needs.program(tool);
        return CliEngine.builder(root.resolve(directory))
                .binary(tool)
                .binary("0.12.23", tool)
                .inheritEnvironment(
                        "AWS_ENDPOINT_URL",
                        "AWS_EC2_METADATA_DISABLED",
                        "AWS_CONFIG_FILE",
                        "AWS_SHARED_CREDENTIALS_FILE")
                .build();
    }

    /** Gitea stands for every source, and each default backend keeps its shape but reaches the local server. */
    private ManifestGraph graph(CliEngine engine, List<Value> objects) {
        ManifestGraph.Builder graph = ManifestGraph.builder(engine, new ManifestLookup() {
            @Override
            public Source source(SourceReference reference) {
                return GitSource.parse(git.urlWithCredentials().toString(), GitAccess.anonymous());
            }

            @Override
            public Backend defaultBackend(TerraformManifest manifest) {
                Backend own = manifest.defaultBackend();
                return manifest.source().gitAddress().isPresent()
                        ? own.with("address", Needs.service("CONSUL_HTTP_ADDR"))
                        : own.with("in_cluster_config", false)
                                .with("config_path", Needs.service("KUBECONFIG"))
                                .with("namespace", stateNamespace);
            }

            @Override
            public Optional<Map<String, Secret>> secret(String namespace, String name) {
                return name.equals("aws-session-credentials")
                        ? Optional.of(Map.of(
                                "AWS_ACCESS_KEY_ID", Secret.of(Needs.service("AWS_ACCESS_KEY_ID")),
                                "AWS_SECRET_ACCESS_KEY", Secret.of(Needs.service("AWS_SECRET_ACCESS_KEY"))))
                        : Optional.empty();
            }
        });
        objects.forEach(graph::add);
        return graph.build();
    }

    private Reconciler loop(CliEngine engine, List<Value> objects) {
        return graph(engine, objects)
                .reconciler(Duration.ofSeconds(10), UnaryOperator.identity())
                .clock(clock)
                .build();
    }

    private static void settle(Reconciler loop, ReconcilePhase expected) {
        assertThat(loop.runDue()).allMatch(status -> status.phase().equals(expected));
    }

    private static String output(Reconciler loop, String unit, String name) {
        return loop.status(unit).outputs().orElseThrow().get(name).text();
    }

    private static String printedBy(List<String> command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void sharedResourcesFeedTheWorkloadThroughCommitsAndDriftAndAreDestroyedLast(String tool) throws Exception {
        Kube kube = new Kube();
        stateNamespace = kube.namespace();
        git.commit("terraform/shared-resources/main.tf", sharedResources("subnet-1"));
        git.commit(
                "terraform/workload01/main.tf",
                module("workload", "\"${var.resource_group_name}/${var.subnet_id}\"") + """
                variable "subnet_id" {}
                variable "resource_group_name" {}
                output "placed_in" { value = terraform_data.this.output }
                """);
        List<Value> manifests = founding("tf-controller-dependencies.yaml").stream()
                .map(manifest -> manifest.with("spec.destroyResourcesOnDeletion", true))
                .toList();
        String workload = "flux-system/workload01";

        try (CliEngine engine = engine(tool, "engine");
                CliEngine intruder = engine(tool, "intruder");
                Reconciler loop = loop(engine, manifests)) {
            settle(loop, ReconcilePhase.READY);
            assertThat(output(loop, workload, "placed_in")).isEqualTo("rg-shared/subnet-1");
            assertThat(kube.kubectl("", "get", "secrets", "-o", "name").lines())
                    .containsExactly("secret/tfstate-default-shared-resources", "secret/tfstate-default-workload01");

            String commit = git.commit("terraform/shared-resources/main.tf", sharedResources("subnet-2"));
            clock.advance(Duration.ofSeconds(11));
            settle(loop, ReconcilePhase.READY);
            assertThat(output(loop, workload, "placed_in")).isEqualTo("rg-shared/subnet-2");
            assertThat(loop.status(workload).revision()).contains(commit);

            graph(intruder, manifests).units().unit(workload).run(UnitRequest.destroy(Approval.automatic()));
            clock.advance(Duration.ofSeconds(61));
            settle(loop, ReconcilePhase.READY);
            assertThat(loop.status(workload).lastDrift()).isPresent();

            loop.deleteAll();
            settle(loop, ReconcilePhase.DELETED);
        }
        assertThat(Files.readAllLines(root.resolve("journal")))
                .containsExactly(
                        "create shared",
                        "create workload",
                        "destroy workload",
                        "create workload",
                        "destroy workload",
                        "destroy shared");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void manualApprovalHoldsThenAppliesTheReviewedPlanThoughTheApprovalIsANewCommit(String tool) throws Exception {
        Kube kube = new Kube();
        stateNamespace = kube.namespace();
        git.commit("terraform/module/main.tf", greeter("reviewed"));
        Value manual = founding("tf-controller-helloworld.yaml").get(0).without("spec.approvePlan");
        String unit = "flux-system/helloworld";
        String planId;
        try (CliEngine engine = engine(tool, "engine");
                Reconciler loop = loop(engine, List.of(manual))) {
            settle(loop, ReconcilePhase.AWAITING_APPROVAL);
            planId = loop.status(unit).pendingPlanId().orElseThrow();
        }
        assertThat(root.resolve("journal")).doesNotExist();

        Value approved = manual.with("spec.approvePlan", planId);
        git.commit("terraform/module/helloworld.yaml", Yaml.standard().write(approved));
        try (CliEngine engine = engine(tool, "engine");
                Reconciler loop = loop(engine, List.of(approved))) {
            settle(loop, ReconcilePhase.READY);
            assertThat(loop.status(unit)
                            .result()
                            .flatMap(UnitResult::plan)
                            .orElseThrow()
                            .id())
                    .isEqualTo(planId);

            git.commit("terraform/module/main.tf", greeter("not reviewed"));
            clock.advance(Duration.ofSeconds(11));
            settle(loop, ReconcilePhase.AWAITING_APPROVAL);
            assertThat(output(loop, unit, "example")).isEqualTo("reviewed");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void theConsulDefaultHoldsTheStateUnderNamespaceAndName(String tool) throws Exception {
        git.commit("main.tf", greeter("hello consul"));
        Value manifest = founding("terraform-operator-hello.yaml")
                .get(0)
                .without("spec.customBackend")
                .with("metadata.namespace", unique);
        URI key = URI.create("http://" + Needs.service("CONSUL_HTTP_ADDR") + "/v1/kv/terraform/" + unique
                + "/hello-terraform-operator.tfstate?raw");

        try (CliEngine engine = engine(tool, "engine")) {
            graph(engine, List.of(manifest)).run(UnaryOperator.identity()).orThrow();
        }

        assertThat(Json.parse(key.toURL().openStream())
                        .get("outputs.example.value")
                        .asString())
                .isEqualTo("hello consul");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void theCustomS3BackendHoldsTheStateAtItsKeyUntilDeletionEmptiesIt(String tool) throws Exception {
        git.commit("main.tf", greeter("hello s3"));
        Value original = founding("terraform-operator-hello.yaml").get(0);
        String backend = original.get("spec.customBackend")
                .asString()
                .replaceAll("(bucket *= )\".*\"", "$1\"" + Needs.service("WAYBILL_S3_BUCKET") + "\"")
                .replaceAll("(key *= \")", "$1" + unique + "/")
                .replaceAll("dynamodb_table.*", """
                        use_lockfile = true
                        use_path_style = true
                        skip_credentials_validation = true
                        skip_requesting_account_id = true
                        skip_metadata_api_check = true
                        endpoints = { s3 = "%s" }""".formatted(Needs.service("WAYBILL_S3_ENDPOINT")));
        List<String> download = List.of(
                Needs.program("curl").toString(),
                "-sS",
                "--fail",
                "--aws-sigv4",
                "aws:amz:us-east-1:s3",
                "--user",
                Needs.service("AWS_ACCESS_KEY_ID") + ":" + Needs.service("AWS_SECRET_ACCESS_KEY"),
                Needs.service("WAYBILL_S3_ENDPOINT") + "/" + Needs.service("WAYBILL_S3_BUCKET") + "/" + unique
                        + "/terraform-operator/my/awesome/test.tfstate");

        try (CliEngine engine = engine(tool, "engine");
                Reconciler loop = loop(engine, List.of(original.with("spec.customBackend", backend)))) {
            settle(loop, ReconcilePhase.READY);
            assertThat(Json.parse(printedBy(download))
                            .get("outputs.example.value")
                            .asString())
                    .isEqualTo("hello s3");

            loop.deleteAll();
            settle(loop, ReconcilePhase.DELETED);
            assertThat(Json.parse(printedBy(download)).get("resources").asList())
                    .isEmpty();
        }
    }

    private static final class SettableClock extends Clock {
        private volatile Instant now = Instant.EPOCH;

        synchronized void advance(Duration time) {
            now = now.plus(time);
        }

        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
