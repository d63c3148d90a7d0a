package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ManifestGraph;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The real Terraform, with modules that print every secret that they can reach. */
final class CliScene implements Scene {
    private static final String INDISCREET = """
            variable "password" {}
            variable "input" {}
            variable "from_environment" {}
            resource "terraform_data" "copy" { input = [var.password, var.input, var.from_environment] }
            output "repeated" { value = var.password }
            output "marked" {
              value     = var.input
              sensitive = true
            }
            """;
    private static final String FAILING = """
            variable "password" {}
            variable "input" {}
            variable "from_environment" {}
            resource "terraform_data" "failure" {
              provisioner "local-exec" {
                command = "echo ${var.password} ${var.input} $API_TOKEN $INHERITED_SECRET; cat $TF_CLI_CONFIG_FILE; false"
              }
            }
            """;

    @Override
    public void play(Stage stage) throws IOException {
        Map<String, String> parent = Map.of(
                "PATH", System.getenv("PATH"),
                "HOME", stage.vault().toString(),
                "CHECKPOINT_DISABLE", "1",
                "INHERITED_SECRET", stage.plant("an inherited variable").reveal());
        try (CliEngine engine = CliEngine.builder(stage.stored())
                .binary(Needs.program("terraform").toString())
                .parentEnvironment(parent)
                .inheritEnvironment("INHERITED_SECRET", "CHECKPOINT_DISABLE")
                .build()) {
            holdAndApply(stage, engine);
            stage.fails(
                    "local-exec", () -> unit(stage, engine, "failing", FAILING).run(request(stage)));
            refuseBackends(stage, engine);
            readManifests(stage, engine);
        }
    }

    private static void holdAndApply(Stage stage, CliEngine engine) {
        CliUnit unit = stage.show(unit(stage, engine, "applied", INDISCREET));
        UnitResult held = stage.show(unit.run(request(stage).withApproval(Approval.manual())));
        for (Plan plan : List.of(held.plan().orElseThrow(), unit.pendingPlan().orElseThrow())) {
            assertThat(stage.show(plan).changes()).hasSize(1);
            plan.changes().forEach(change -> stage.show(List.of(change, change.before(), change.after())));
        }
        UnitRequest request = request(stage);
        UnitGraph graph = UnitGraph.builder().add("applied", unit).build();
        try (Reconciler loop = Reconciler.builder(
                        graph,
                        name -> stage.show(ReconcilePolicy.builder(request).build()))
                .listener(stage::show)
                .sink((name, outputs) -> stage.show(List.of(outputs, outputs.nonSensitive())))
                .build()) {
            stage.show(loop.runDue());
            assertThat(loop.status("applied").phase()).isEqualTo(ReconcilePhase.READY);
        }
        // This leaves a plan on disk, in which the old secrets are the values before the change.
        stage.show(unit.run(request.withApproval(Approval.manual())
                        .withInputs(request(stage).inputs()))
                .plan());
    }

    private static void refuseBackends(Stage stage, CliEngine engine) throws IOException {
        try (LoopbackServer server = LoopbackServer.echoing(400)) {
            String address = server.address().getAuthority();
            String inUrl =
                    URLEncoder.encode(stage.plant("a backend URL's password").reveal(), UTF_8);
            Map<String, Backend> backends = Map.of(
                    "setting",
                    Backend.of("http").with("address", "http://" + address).with("retry_max", stage.plant("a setting")),
                    "token",
                    Backend.of("http")
                            .with("address", Secret.of("http://me:" + inUrl + "@" + address + "/%"))
                            .with("password", stage.plant("a backend's password")),
                    "custom",
                    Backend.custom("backend \"http\" {\n  password = \"%s\" oops\n}"
                            .formatted(
                                    stage.plant("a custom backend's password").reveal())));
            backends.forEach((name, backend) -> stage.fails(
                    "",
                    () -> engine.unit(name, module("locals {}"))
                            .backend(stage.show(backend))
                            .build()
                            .run(UnitRequest.plan().withListener(stage::show))));
        }
    }

    private static void readManifests(Stage stage, CliEngine engine) {
        String text = """
                apiVersion: v1
                kind: Secret
                metadata: {name: database}
                data: {password: %s}
                stringData: {input: %s, from_environment: %s}
                ---
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: declared}
                spec:
                  interval: 1m
                  approvePlan: auto
                  sourceRef: {kind: GitRepository, name: infrastructure}
                  backendConfig: {customConfiguration: 'backend "local" { path = "%s" }'}
                  varsFrom: [{kind: Secret, name: database}]
                  writeOutputsToSecret: {name: published}
                """.formatted(
                Base64.getEncoder()
                        .encodeToString(stage.plant("a Secret's data").reveal().getBytes(UTF_8)),
                stage.plant("a Secret's stringData").reveal(),
                stage.plant("a Secret's other stringData").reveal(),
                stage.vault().resolve("state"));
        Function<String, ManifestGraph> read = manifests -> {
            ManifestGraph.Builder graph = ManifestGraph.builder(engine, reference -> module(INDISCREET));
            Yaml.standard().parseAll(manifests, "manifests.yaml").forEach(graph::add);
            return graph.build();
        };
        ManifestGraph graph = stage.show(read.apply(text));
        stage.show(graph.run(request -> request.withListener(stage::show))).orThrow();
        TerraformManifest manifest = stage.show(graph.manifests()).get(0);
        Outputs outputs = Outputs.of(
                Output.sensitive("key", stage.plant("a published output").reveal()));
        stage.show(stage.show(manifest.publish(outputs).orElseThrow()).data());
        stage.fails("base64", () -> stage.show(read.apply(text.replace("{password: ", "{password: _"))));
    }

    private static CliUnit unit(Stage stage, CliEngine engine, String name, String module) {
        return engine.unit(name, module(module))
                .backend(Backend.local(stage.vault().resolve("state")))
                .variable("password", stage.plant("a variable"))
                .environment("TF_VAR_from_environment", stage.plant("an environment variable"))
                .environment(
                        "API_TOKEN",
                        stage.plant("a variable named like a credential").reveal())
                .cliConfig(Secret.of("credentials \"example.invalid\" {\n  token = \"%s\"\n}\n"
                        .formatted(stage.plant("the CLI configuration").reveal())))
                .build();
    }

    private static UnitRequest request(Stage stage) {
        return UnitRequest.apply(Approval.automatic())
                .withInputs(Inputs.of(Map.of("input", stage.plant("an input"))))
                .withListener(stage::show);
    }

    private static Source module(String text) {
        return Source.of(FileSet.builder().add("main.tf", text).build());
    }
}
