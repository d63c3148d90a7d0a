package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.internal.manifest.OutputsTarget;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerraformManifestTest {
    private static final Plan CREATE = Plan.builder("plan-1").initial(true).build();
    private static final Plan UPDATE = Plan.builder("plan-2").build();
    private static final Plan DELETE = Plan.builder("plan-3").destroy(true).build();

    /** A tf-controller object with these fields, in flow style, beside the required ones. */
    static Value controller(String name, String fields) {
        return Yaml.standard().parse("""
                apiVersion: infra.contrib.fluxcd.io/v1alpha2
                kind: Terraform
                metadata: {name: %s, namespace: team}
                spec: {interval: 1m, sourceRef: {kind: GitRepository, name: infra}, %s}
                """.formatted(name, fields), "app.yaml");
    }

    static Value operator(String name, String fields) {
        return Yaml.standard().parse("""
                apiVersion: tf.isaaguilar.com/v1alpha1
                kind: Terraform
                metadata: {name: %s, namespace: team}
                spec: {terraformModule: {address: "https://git.invalid/infra.git//%1$s"}, %s}
                """.formatted(name, fields), "app.yaml");
    }

    private static TerraformManifest ofController(String fields) {
        return TerraformManifest.fromManifest(controller("app", fields));
    }

    private static TerraformManifest ofOperator(String fields) {
        return TerraformManifest.fromManifest(operator("app", fields));
    }

    private static boolean applies(UnitRequest request, Plan plan) {
        return !request.isPlanOnly() && request.approval().decide(plan).isApproved();
    }

    @Test
    void followsWhatItNamesAndWhatItsRequiredReferencesComeFrom() {
        TerraformManifest network =
                TerraformManifest.fromManifest(controller("network", "writeOutputsToSecret: {name: out}"));

        assertThat(ofController("dependsOn: [{name: network}]").follows(network))
                .isTrue();
        assertThat(ofController("varsFrom: [{kind: Secret, name: out}]").follows(network))
                .isTrue();
        assertThat(ofController("varsFrom: [{kind: Secret, name: out, optional: true}]")
                        .follows(network))
                .isFalse();
        assertThat(ofController("varsFrom: [{kind: ConfigMap, name: out}]").follows(network))
                .isFalse();
        assertThat(network.follows(ofController("dependsOn: [{name: network}]")))
                .isFalse();
    }

    @Test
    void tfControllersDefaultsWaitForApprovalAndKeepResources() {
        TerraformManifest manifest = ofController("");

        assertThat(manifest.id()).isEqualTo("team/app");
        assertThat(manifest.source()).hasToString("GitRepository team/infra");
        assertThat(manifest.policy().request().approval()).isEqualTo(Approval.manual());
        assertThat(manifest.policy().onDeletion()).isEmpty();
        assertThat(manifest.backend()).isEmpty();
        assertThat(manifest.defaultBackend()).isEqualTo(Backend.tfControllerDefault("team", "app"));
        assertThat(manifest.publish(Outputs.of(Output.of("a", 1)))).isEmpty();
    }

    @Test
    void terraformOperatorsDefaultsWaitForApprovalAndDestroyOnDeletion() {
        TerraformManifest manifest = ofOperator("");

        assertThat(List.of(CREATE, UPDATE))
                .noneMatch(plan -> applies(manifest.policy().request(), plan));
        assertThat(applies(manifest.policy().onDeletion().orElseThrow(), DELETE))
                .isFalse();
        assertThat(manifest.defaultBackend()).isEqualTo(Backend.terraformOperatorDefault("team", "app"));
        assertThat(ofOperator("ignoreDelete: true, applyOnDelete: true")
                        .policy()
                        .onDeletion())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            approvePlan: auto                 | true
            approvePlan: plan-2               | true
            approvePlan: plan-                | false
            approvePlan: disable              | false
            approvePlan: auto, planOnly: true | false
            planOnly: true, force: true       | true
            approvePlan: disable, force: true | false
            """)
    void tfControllersApproval(String fields, boolean applies) {
        assertThat(applies(ofController(fields).policy().request(), UPDATE)).isEqualTo(applies);
    }

    @ParameterizedTest
    @CsvSource({"applyOnCreate, plan-1", "applyOnUpdate, plan-2", "applyOnDelete, plan-3"})
    void eachOfTerraformOperatorsSwitchesApprovesOneKindOfPlan(String field, String approved) {
        Approval approval = ofOperator(field + ": true").policy().request().approval();

        assertThat(List.of(CREATE, UPDATE, DELETE))
                .filteredOn(plan -> approval.decide(plan).isApproved())
                .extracting(Plan::id)
                .containsExactly(approved);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            approvePlans: auto                                    | spec.approvePlans is not a known field
            fileMappings: [{path: a}]                             | spec.fileMappings is not supported
            runnerPodTemplate: {spec: {env: [{name: TF_CLI_ARGS}]}} | env[0].name
            tfstate: {forceUnlock: "yes"}                         | spec.tfstate.lockIdentifier is required
            vars: [{name: a, valueFrom: {fieldRef: {}}}]          | valueFrom.fieldRef is not supported
            varsFrom: [{kind: Pod, name: a}]                      | spec.varsFrom[0].kind must be one of
            varsFrom: [{kind: Secret, name: a, varsKeys: ["a:"]}] | varsKeys[0] must be NAME or
            values: {a: "${{ .x.y }}"}                            | spec.values.a has a template
            path: ../..                                           | spec.path
            retryInterval: 0s                                     | spec.retryInterval must be above zero
            retryStrategy: Sometimes                              | spec.retryStrategy must be one of
            backendConfig: {inClusterConfig: true}                | spec.backendConfig.secretSuffix is required
            backendConfig: {customConfiguration: "a = 1"}         | spec.backendConfig.customConfiguration
            cloud: {organization: a}                              | spec.cloud.workspaces needs exactly one
            """)
    void aTfControllerFieldThatCannotBeHonouredIsRefusedByName(String fields, String message) {
        assertThatThrownBy(() -> ofController(fields))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("app.yaml", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sources: [{address: a}]                            | spec.sources is not supported
            terraformVersion: 1.10                             | spec.terraformVersion must be a string
            """)
    void soIsATerraformOperatorField(String fields, String message) {
        assertThatThrownBy(() -> ofOperator(fields)).hasMessageContaining(message);
    }

    @Test
    void soAreOtherVersionsNewerFieldsAndUnsafeNames() {
        Value manifest = controller("app", "planOnly: true");

        assertThatThrownBy(() -> TerraformManifest.fromManifest(manifest.with("apiVersion", "tf.galleybytes.com/v2")))
                .hasMessageContaining("apiVersion must be one of");
        assertThatThrownBy(() ->
                        TerraformManifest.fromManifest(manifest.with("apiVersion", "infra.contrib.fluxcd.io/v1alpha1")))
                .hasMessageContaining("planOnly is not supported: it needs apiVersion");
        assertThatThrownBy(() -> TerraformManifest.fromManifest(manifest.with("metadata.name", "../app")))
                .hasMessageContaining("must be a Kubernetes name");
    }

    @Test
    void theDefaultsThatAClusterFillsInAreAccepted() {
        TerraformManifest manifest = ofController("""
                alwaysCleanupRunnerPod: true, destroyResourcesOnDeletion: false, disableDriftDetection: false,
                  force: false, parallelism: 0, refreshBeforeApply: false, retryStrategy: StaticInterval,
                  runnerTerminationGracePeriodSeconds: 30, serviceAccountName: tf-runner, storeReadablePlan: none,
                  upgradeOnInit: true, workspace: default, tfstate: {forceUnlock: "no", lockTimeout: 0s}""");

        assertThat(manifest.policy().request().approval()).isEqualTo(Approval.manual());
    }

    @Test
    void eachProjectKeepsItsOwnSchedule() {
        ReconcilePolicy steady = ofController("").policy();
        ReconcilePolicy backingOff = ofController(
                        "retryStrategy: ExponentialBackoff, retryInterval: 1m, maxRetryInterval: 3m, remediation: {retries: 3}")
                .policy();
        ReconcilePolicy operator = ofOperator("").policy();

        assertThat(steady.interval()).contains(Duration.ofMinutes(1));
        assertThat(steady.retryDelay(50)).contains(Duration.ofSeconds(15));
        assertThat(List.of(1, 2, 3, 4))
                .extracting(failures ->
                        backingOff.retryDelay(failures).map(Duration::toMinutes).orElse(-1L))
                .containsExactly(1L, 2L, 3L, -1L);
        assertThat(operator.interval()).isEmpty();
        assertThat(operator.retryDelay(10)).contains(Duration.ofMinutes(1));
        assertThat(operator.retryDelay(11)).isEmpty();
        assertThat(ofOperator("reconcile: {enable: true}").policy().interval()).contains(Duration.ofHours(1));
    }

    @Test
    void backendsAreReadInEachForm() {
        assertThat(ofController("backendConfig: {disable: true}").backend()).contains(Backend.ofModule());
        assertThat(ofController("backendConfig: {secretSuffix: s, configPath: /k, labels: {a: b}}")
                        .backend()
                        .orElseThrow()
                        .text())
                .contains(
                        "secret_suffix = \"s\"", "config_path = \"/k\"", "in_cluster_config = false", "\"a\" = \"b\"");
        assertThat(ofController("cloud: {organization: o, hostname: h.invalid, token: t0k, workspaces: {tags: [a]}}")
                        .backend()
                        .orElseThrow()
                        .text())
                .contains("hostname = \"h.invalid\"", "tags = [\"a\"]", "token = \"[secret]\"");
    }

    @ParameterizedTest
    @CsvSource({
        "https://git.invalid/a.git, https://git.invalid/a.git",
        "git::https://git.invalid/a.git//x/y?ref=v1//2, git::https://git.invalid/a.git?ref=v1//2",
        "git@git.invalid:org/a.git//x, git@git.invalid:org/a.git",
        "file:///srv/a.git//x?ref=main, file:///srv/a.git?ref=main"
    })
    void theDirectoryIsTakenOutOfAGitAddress(String address, String repository) {
        Value manifest = operator("app", "").with("spec.terraformModule.address", address);

        assertThat(TerraformManifest.fromManifest(manifest).source().gitAddress())
                .contains(repository);
    }

    @Test
    void outputsArePublishedBareAndAConfigMapHoldsNoSensitiveOne() {
        Outputs outputs = Outputs.of(
                Output.of("name", "a \"b\""),
                Output.of("ports", List.of(80)).withType(Value.of(List.of("list", "number"))),
                Output.sensitive("password", "hunter2"));

        PublishedOutputs secret = ofController("writeOutputsToSecret: {name: out, outputs: [ports, \"password:pw\"]}")
                .publish(outputs)
                .orElseThrow();
        PublishedOutputs configMap = ofOperator("").publish(outputs).orElseThrow();

        assertThat(secret.data())
                .isEqualTo(Map.of(
                        "ports",
                        Secret.of("[80]"),
                        "ports__type",
                        Secret.of("[\"list\",\"number\"]"),
                        "pw",
                        Secret.of("hunter2")));
        assertThat(configMap.kind() + " " + configMap.name()).isEqualTo("ConfigMap app-output");
        assertThat(configMap.data()).isEqualTo(Map.of("name", Secret.of("a \"b\""), "ports", Secret.of("[80]")));
        assertThatThrownBy(() -> ofController("writeOutputsToSecret: {name: out, outputs: [port]}")
                        .publish(outputs))
                .hasMessageContaining("no output 'port'");
    }

    @Test
    void anyOutputsSurviveTheRoundTripThroughASecret() {
        OutputsTarget target =
                ofController("writeOutputsToSecret: {name: out}").spec().outputs.orElseThrow();
        Random random = new Random(8);
        for (int round = 0; round < 300; round++) {
            Outputs outputs =
                    Outputs.of(Output.of("a", anyValue(random, 2)), Output.sensitive("b", anyValue(random, 2)));

            assertThat(OutputsTarget.decode(target.encode(outputs).orElseThrow()))
                    .isEqualTo(outputs);
        }
    }

    @Test
    void aDamagedManifestIsEitherReadOrRefusedClearly() {
        List<String> paths = List.of(
                "kind",
                "metadata",
                "metadata.name",
                "spec",
                "spec.interval",
                "spec.sourceRef",
                "spec.vars",
                "spec.varsFrom",
                "spec.values",
                "spec.cloud",
                "spec.backendConfig",
                "spec.tfstate",
                "spec.targets",
                "spec.workspace",
                "spec.runnerPodTemplate",
                "spec.terraformModule",
                "spec.env",
                "spec.credentials",
                "spec.reconcile",
                "spec.path");
        Random random = new Random(9);
        for (int round = 0; round < 2000; round++) {
            Value manifest = (random.nextBoolean() ? controller("app", "") : operator("app", ""))
                    .with(paths.get(random.nextInt(paths.size())), anyValue(random, 2));

            assertThat(catchThrowable(() -> TerraformManifest.fromManifest(manifest)))
                    .as(manifest.toJson())
                    .matches(thrown -> thrown == null || thrown instanceof InvalidInputException);
        }
    }

    private static Object anyValue(Random random, int depth) {
        List<String> texts = List.of("", "5", "true", "[1]", "\"quoted\"", "é\n", "name", "valueFrom", "-x");
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> texts.get(random.nextInt(texts.size()));
            case 1 -> new BigInteger(80, random);
            case 2 -> random.nextBoolean();
            case 3 -> List.of(anyValue(random, depth - 1), anyValue(random, depth - 1));
            default -> Map.of(texts.get(random.nextInt(texts.size())), anyValue(random, depth - 1));
        };
    }

    @Test
    void whatGoWritesForAnUnsetFieldIsUnset() {
        assertThat(ofController("""
   runnerPodTemplate: {metadata: {creationTimestamp: null}, spec: {resources: {}, image: "", tolerations: []}},
     healthChecks: [], enterprise: {}, serviceAccountName: "", retryStrategy: "", tfstate: {forceUnlock: ""}""").id()).isEqualTo("team/app");
        assertThat(ofOperator(
                                "terraformVersion: '', sshTunnel: {}, credentials: [{aws: {irsa: ''}, secretNameRef: {name: a, key: ''}}]")
                        .secretNames())
                .containsExactly("a");
    }

    @Test
    void onlyANameThatIsTooLongForItsPlaceIsShortened() {
        String longest = "x".repeat(63);

        assertThat(Backend.tfControllerDefault("team", longest).text()).contains('"' + longest + '"');
        assertThat(Backend.tfControllerDefault("team", "x".repeat(44) + "." + longest)
                        .text())
                .contains('"' + "x".repeat(44) + "-h1ceeb883173acf95\"");
        assertThat(TerraformManifest.fromManifest(operator("x".repeat(253), ""))
                        .publish(Outputs.of(Output.of("a", 1)))
                        .orElseThrow()
                        .name())
                .hasSize(253)
                .endsWith("-output");
    }

    @Test
    void anApprovalIsAutomaticIfAllOfItsPartsAre() {
        assertThat(ofOperator("applyOnCreate: true, applyOnUpdate: true, applyOnDelete: true")
                        .policy()
                        .request()
                        .approval()
                        .isAutomatic())
                .isTrue();
        assertThat(ofOperator("applyOnCreate: true, applyOnUpdate: true")
                        .policy()
                        .request()
                        .approval()
                        .isAutomatic())
                .isFalse();
    }

    @Test
    void withNeitherApplyingNorDriftDetectionNothingIsDueAtTheInterval() {
        assertThat(ofController("approvePlan: disable, disableDriftDetection: true")
                        .policy()
                        .interval())
                .isEmpty();
        assertThat(ofController("approvePlan: auto, disableDriftDetection: true")
                        .policy()
                        .interval())
                .isPresent();
    }
}
