package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Needs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestGraphTest {
    private static final String NETWORK = """
            resource "terraform_data" "network" {}
            output "subnet" { value = "subnet-1" }
            output "zones" { value = { first = "a" } }
            output "password" {
              value     = "hunter2"
              sensitive = true
            }
            """;

    @TempDir
    Path root;

    private CliFixture cli;

    @BeforeEach
    void writeModules() {
        cli = new CliFixture(root, "terraform")
                .write("network/main.tf", NETWORK)
                .write("app/main.tf", echoing("subnet"));
    }

    private static String echoing(String... variables) {
        StringBuilder module = new StringBuilder("resource \"terraform_data\" \"app\" {}\n");
        for (String name : variables) {
            module.append("variable \"%1$s\" {}\noutput \"%1$s\" { value = var.%1$s }\n".formatted(name));
        }
        return module.toString();
    }

    private static Value automatic(String name, String fields) {
        return TerraformManifestTest.controller(name, "approvePlan: auto, path: " + name + ", " + fields);
    }

    private static Value network() {
        return automatic("network", "writeOutputsToSecret: {name: network}");
    }

    private static Value object(String kind, String name, String fields) {
        return Yaml.standard()
                .parse(
                        "{kind: %s, metadata: {name: %s, namespace: team}, %s}".formatted(kind, name, fields),
                        "objects.yaml");
    }

    private ManifestGraph graph(Value... objects) {
        ManifestGraph.Builder graph = ManifestGraph.builder(cli.engine().build(), new ManifestLookup() {
            @Override
            public Source source(SourceReference reference) {
                return Source.of(cli.source);
            }

            @Override
            public Backend defaultBackend(TerraformManifest manifest) {
                return Backend.local(root.resolve(manifest.name() + ".tfstate"));
            }
        });
        List.of(objects).forEach(graph::add);
        return graph.build();
    }

    private static Outputs appOutputs(ManifestGraph graph) {
        return graph.run(UnaryOperator.identity()).orThrow().get("team/app").outputs();
    }

    @Test
    void variablesComeFromEveryPlaceInTfControllersOrder() {
        cli.write("app/main.tf", echoing("typed", "count_", "renamed", "from_key", "file", "env", "token"))
                .write("prod.tfvars", "file = \"file\"");

        Outputs outputs = appOutputs(graph(
                object("ConfigMap", "settings", "data: {count_: '3', old: new, file: map, TF_VAR_env: env}"),
                object("Secret", "keys", "data: {token: aHVudGVyMg==}"),
                automatic("app", """
                        tfVarsFiles: [prod.tfvars], runnerPodTemplate: {spec: {envFrom: [{configMapRef: {name: settings}}]}},
                          vars: [{name: typed, value: {a: [1]}}, {name: count_, value: 1},
                            {name: from_key, valueFrom: {configMapKeyRef: {name: settings, key: old}}}],
                          varsFrom: [{kind: ConfigMap, name: settings, varsKeys: [count_, file, "old:renamed", absent]},
                            {kind: Secret, name: keys}, {kind: Secret, name: absent, optional: true}]""")));

        assertThat(outputs.nonSensitive()).isEqualTo(Json.parse("""
                {"typed": {"a": [1]}, "count_": "3", "renamed": "new", "from_key": "new", "file": "file", "env": "env"}"""));
        assertThat(outputs.get("token").secret().reveal()).isEqualTo("hunter2");
    }

    @Test
    void outputsFlowThroughTheirSecretAsSensitiveAsTheyWereAndTypedForValues() {
        cli.write("app/main.tf", echoing("subnet", "zones", "password", "values"));

        Outputs outputs = appOutputs(graph(automatic("app", """
                        varsFrom: [{kind: Secret, name: network}], readInputsFromSecrets: [{name: network, as: net}],
                          values: {zone: "zone-${{ .net.zones.first }}"}"""), network()));

        assertThat(outputs.nonSensitive())
                .isEqualTo(Value.of(Map.of(
                        "subnet", "subnet-1", "zones", "{\"first\":\"a\"}", "values", Map.of("zone", "zone-a"))));
        assertThat(outputs.get("password").isSensitive()).isTrue();
    }

    @Test
    void theLastOutputsStayAvailableWhileTheirUnitFailsOrIsChanged() {
        Value app = automatic("app", "varsFrom: [{kind: Secret, name: network}]");
        appOutputs(graph(network(), app));
        cli.write("network/main.tf", NETWORK.replace("subnet-1", "subnet-2"));
        ManifestGraph changed = graph(network().with("spec.approvePlan", ""), app);

        assertThat(changed.run(UnaryOperator.identity()).get("team/network").status())
                .isEqualTo(UnitStatus.AWAITING_APPROVAL);

        assertThat(changed.units()
                        .unit("team/app")
                        .run(APPLY)
                        .outputs()
                        .get("subnet")
                        .text())
                .isEqualTo("subnet-1");
    }

    @Test
    void destroyingCanBeRepeatedAndSparesWhatAManifestKeepsAlongWithItsDependencies() {
        Value app = automatic("app", "varsFrom: [{kind: Secret, name: network}]");
        appOutputs(graph(network(), app));

        for (String keeps : List.of("suspend", "planOnly")) {
            assertThat(graph(network(), app.with("spec." + keeps, true))
                            .destroy(UnaryOperator.identity())
                            .results()
                            .values())
                    .extracting(UnitResult::status)
                    .containsOnly(UnitStatus.SKIPPED);
        }
        Value plansButAsksForIt = app.with("spec.planOnly", true).with("spec.destroyResourcesOnDeletion", true);
        for (UnitStatus expected : List.of(UnitStatus.APPLIED, UnitStatus.UNCHANGED)) {
            assertThat(graph(network(), plansButAsksForIt)
                            .destroy(UnaryOperator.identity())
                            .results()
                            .values())
                    .extracting(UnitResult::status)
                    .containsOnly(expected);
        }
    }

    @Test
    void theDestroyFieldEmptiesOneUnitWhileOthersApply() {
        cli.write("app/main.tf", GREETER);
        appOutputs(graph(automatic("app", "")));

        graph(automatic("app", "destroy: true"), network())
                .run(UnaryOperator.identity())
                .orThrow();

        assertThat(CliFixture.resourcesIn(root.resolve("app.tfstate"))).isEmpty();
        assertThat(CliFixture.resourcesIn(root.resolve("network.tfstate"))).containsExactly("network");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theDestroyFieldTakesDependantsDownFirst(boolean inLoop) {
        Value app = automatic("app", "varsFrom: [{kind: Secret, name: network}]");
        appOutputs(graph(network(), app));
        ManifestGraph leaving = graph(network().with("spec.destroy", true), app.with("spec.destroy", true));
        List<String> applied = new ArrayList<>();
        UnaryOperator<UnitRequest> noting = request -> request.withListener(event -> {
            if (event.message().startsWith("Applying plan-")) {
                applied.add(event.unit().orElseThrow());
            }
        });

        if (inLoop) {
            try (Reconciler loop =
                    leaving.reconciler(Duration.ofMinutes(1), noting).build()) {
                assertThat(loop.runDue()).extracting(ReconcileStatus::phase).containsOnly(ReconcilePhase.READY);
            }
        } else {
            leaving.run(noting).orThrow();
        }

        assertThat(applied).containsExactly("team/app", "team/network");
        assertThat(CliFixture.resourcesIn(root.resolve("app.tfstate"))).isEmpty();
    }

    @Test
    void aStandInForTerraformOperatorsDefaultGivesWayToTheModulesOwnOverride() {
        Path own = root.resolve("own.tfstate");
        cli.write("app/main.tf", GREETER)
                .write(
                        "app/backend_override.tf",
                        "terraform {\n backend \"local\" { path = \"%s\" }\n}".formatted(own));

        appOutputs(graph(TerraformManifestTest.operator("app", "applyOnCreate: true")));

        assertThat(CliFixture.resourcesIn(own)).containsExactly("greeting");
        assertThat(root.resolve("app.tfstate")).doesNotExist();
    }

    @Test
    void aBackendThatNeverWorkedSaysWhyTheDestroyFailsAndIgnoreDeleteEndsTheMatter() {
        Value broken =
                TerraformManifestTest.operator("app", "applyOnDelete: true, customBackend: 'backend \"nowhere\" {}'");

        try (Reconciler loop = graph(broken)
                .reconciler(Duration.ofMinutes(1), UnaryOperator.identity())
                .build()) {
            loop.deleteAll();
            assertThat(loop.runDue().get(0).message()).contains("Unsupported backend type");

            loop.update(
                    "team/app",
                    TerraformManifest.fromManifest(broken.with("spec.ignoreDelete", true))
                            .policy());
            assertThat(loop.runDue().get(0).phase()).isEqualTo(ReconcilePhase.DELETED);
        }
    }

    @Test
    void aBackendIsCompletedFromASecretAndAnAnnotationCopiesTheState() {
        cli.write("app/main.tf", GREETER);
        appOutputs(graph(automatic("app", "")));
        Value secret = object("Secret", "backend", "stringData: {path: " + root.resolve("moved.tfstate") + "}");
        Value moved = automatic(
                "app",
                "backendConfig: {customConfiguration: 'backend \"local\" {}'}, backendConfigsFrom: [{kind: Secret, name: backend}]");

        assertThatThrownBy(() -> appOutputs(graph(secret, moved))).hasMessageContaining("empty state");
        appOutputs(
                graph(secret, moved.with("metadata.annotations", Map.of("waybill.dev/backend-change", "copy-state"))));

        assertThat(CliFixture.resourcesIn(root.resolve("moved.tfstate"))).containsExactly("greeting");
    }

    @Test
    void aManifestForcesOnlyTheLockThatItNames() {
        cli.write(
                "app/main.tf",
                "resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"kill -9 $PPID\" }\n}");
        Value app = automatic(
                        "app",
                        "backendConfig: {secretSuffix: %sx, configPath: %s}"
                                .formatted(UUID.randomUUID(), Needs.service("KUBECONFIG")))
                .with("metadata.namespace", "default");
        graph(app).run(UnaryOperator.identity());
        cli.write("app/main.tf", GREETER);

        UnitResult locked = graph(app.with("spec.tfstate", Map.of("forceUnlock", "yes", "lockIdentifier", "another")))
                .run(UnaryOperator.identity())
                .get("default/app");
        String id =
                ((StateLockedException) locked.failure().orElseThrow()).lock().id();

        assertThat(graph(app.with("spec.tfstate", Map.of("forceUnlock", "yes", "lockIdentifier", id)))
                        .run(UnaryOperator.identity())
                        .succeeded())
                .isTrue();
    }

    @Test
    void whatCannotRunIsNamed() {
        assertThatThrownBy(() -> appOutputs(graph(automatic("app", "varsFrom: [{kind: Secret, name: keys}]"))))
                .hasMessageContaining("Secret 'team/keys', which varsFrom of team/app names, does not exist");
        assertThatThrownBy(
                        () -> graph(automatic("a", "dependsOn: [{name: b}]"), automatic("b", "dependsOn: [{name: a}]")))
                .hasMessageContainingAll("team/a", "team/b");
        assertThatThrownBy(() -> graph(network(), network())).hasMessageContaining("repeats the name");
        assertThatThrownBy(() -> graph(network(), network().with("metadata.name", "other")))
                .hasMessageContaining("both write");
        assertThatThrownBy(() -> graph(object("Namespace", "team", "")))
                .hasMessageContaining("no object of kind Terraform");
        assertThatThrownBy(() -> graph(object("Secret", "keys", "data: {token: hunter2!}")))
                .hasMessageContaining("data.token must be base64")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aModuleThatTfControllerWouldRenderIsRefusedBeforeAnyPlan() {
        cli.write("app/main.tf.tpl", "resource \"terraform_data\" \"{{ .Values.name }}\" {}");

        assertThatThrownBy(() -> appOutputs(graph(automatic("app", ""))))
                .hasMessageContaining("Commit the rendered main.tf");
        assertThat(cli.commands()).isEmpty();
    }

    @Test
    void destroyingNeedsTheApprovalThatApplyingDoes() {
        appOutputs(graph(network().with("metadata.name", "app")));
        ManifestGraph manual = graph(network().with("metadata.name", "app").without("spec.approvePlan"));

        assertThat(manual.destroy(UnaryOperator.identity()).get("team/app").status())
                .isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(CliFixture.resourcesIn(root.resolve("app.tfstate"))).containsExactly("network");
    }

    @Test
    void aListedOutputThatIsNullHasNoKeyAndOneThatIsMisspeltFails() {
        cli.write("app/main.tf", "output \"live\" { value = 1 }\noutput \"revoked\" { value = null }");
        Value app = automatic("app", "writeOutputsToSecret: {name: out, outputs: [live, revoked]}");

        assertThat(TerraformManifest.fromManifest(app)
                        .publish(appOutputs(graph(app)))
                        .orElseThrow()
                        .data())
                .containsOnlyKeys("live", "live__type");
        assertThatThrownBy(() -> appOutputs(graph(app.with("spec.writeOutputsToSecret.outputs", List.of("revokd")))))
                .hasMessageContaining("no output 'revokd'");
    }

    @Test
    void aBackendsStructuredSettingsAreParsed() {
        Value settings = object(
                        "Secret",
                        "backend",
                        "stringData: {labels: '{ team = \"a\" } # ours', config_paths: '[\"%s\"]'}"
                                .formatted(Needs.service("KUBECONFIG")))
                .with("metadata.namespace", "default");
        Value app = automatic("app", """
   vars: [{name: subnet, value: a}], backendConfigsFrom: [{kind: Secret, name: backend}],
     backendConfig: {customConfiguration: 'backend "kubernetes" { secret_suffix = "%sx" }'}""".formatted(UUID.randomUUID())).with("metadata.namespace", "default");

        assertThat(graph(settings, app)
                        .run(UnaryOperator.identity())
                        .orThrow()
                        .get("default/app")
                        .status())
                .isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void aNameThatTheKubernetesBackendCannotUseIsAnsweredWithTheFieldToSet() {
        String backend = "backendConfig: {configPath: %s, secretSuffix: ".formatted(Needs.service("KUBECONFIG"));

        for (String suffix : List.of("app-1", "App", "x".repeat(64))) {
            assertThatThrownBy(() -> appOutputs(graph(automatic("app", backend + suffix + "}"))))
                    .hasMessageContaining("Set spec.backendConfig.secretSuffix");
        }
        assertThatThrownBy(() -> appOutputs(graph(automatic("app", backend + "app}, workspace: my_prod"))))
                .hasMessageContaining("Set spec.workspace");
    }
}
