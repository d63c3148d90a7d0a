package dev.waybill.terraform;

import static dev.waybill.terraform.TerraformManifestTest.controller;
import static dev.waybill.terraform.TerraformManifestTest.operator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.PodRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestUnit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each field comes to in a description, and where it is warned of or refused. No Terraform runs. */
class ManifestFieldsTest {
    private final List<SourceReference> asked = new ArrayList<>();
    private final List<String> secretsRead = new ArrayList<>();
    private boolean crossNamespace;

    @TempDir
    Path directory;

    /** A Terraform-Operator object of the newest version. */
    static Value latest(String fields) {
        Value object = operator("app", fields).with("apiVersion", "tf.galleybytes.com/v1beta1");
        return object.with("spec.terraformModule", Map.of("source", "https://git.invalid/infra.git//app"));
    }

    /** One of release 0.5, whose module is a string. */
    private static Value flat(String fields) {
        return operator("app", fields).with("spec.terraformModule", "https://git.invalid/infra.git//app");
    }

    private static TerraformManifest read(String form, String fields) {
        return TerraformManifest.fromManifest(
                switch (form) {
                    case "flux" -> controller("app", fields);
                    case "first" -> operator("app", fields);
                    case "flat" -> flat(fields);
                    default -> latest(fields);
                });
    }

    private static Value yaml(String text) {
        return Yaml.standard().parse(text, "expected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            flux   | storeReadablePlan: human                                  | honoured | honoured |
            flux   | plan: {lock: false}                                       | honoured | honoured |
            flux   | serviceAccountName: tf-runner                             | honoured | warned   | serviceAccountName
            flux   | serviceAccountName: admin                                 | honoured | refused  | serviceAccountName
            flux   | alwaysCleanupRunnerPod: false                             | honoured | warned   | alwaysCleanupRunnerPod
            flux   | runnerTerminationGracePeriodSeconds: 90                   | honoured | warned   | runnerTermination
            flux   | runnerPodTemplate: {spec: {image: a}}                     | honoured | refused  | runnerPodTemplate.spec.image
            flux   | runnerPodTemplate: {spec: {volumes: [{name: a}]}}         | honoured | refused  | runnerPodTemplate.spec.volumes
            flux   | runnerPodTemplate: {spec: {resources: {limits: {cpu: 1}}}} | honoured | warned  | runnerPodTemplate.spec.resources
            flux   | runnerPodTemplate: {metadata: {labels: {a: b}}}           | honoured | refused  | runnerPodTemplate.metadata.labels
            flux   | runnerPodTemplate: {spec: {resources: {}, image: ""}}     | honoured | honoured |
            flux   | breakTheGlass: true                                       | warned   | warned   | breakTheGlass
            flux   | breakTheGlass: false                                      | honoured | honoured |
            flux   | branchPlanner: {enablePathScope: true}                    | warned   | warned   | branchPlanner
            flux   | tfstate: {forceUnlock: auto}                              | warned   | warned   | tfstate.forceUnlock
            flux   | refreshBeforeApply: true                                  | warned   | warned   | refreshBeforeApply
            flux   | enableInventory: true                                     | warned   | warned   | enableInventory
            flux   | webhooks: [{url: "ftp://a", testExpression: "true"}]      | refused  | refused  | webhooks[0].url
            flux   | webhooks: [{url: "http://a", testExpression: "${{ if }}"}] | refused | refused  | webhooks[0].testExpression
            flux   | webhooks: [{url: "ftp://a", enabled: false}]              | honoured | honoured |
            first  | serviceAccount: a                                         | honoured | refused  | serviceAccount
            first  | terraformRunner: a                                        | honoured | refused  | terraformRunner
            first  | postrunScript: a                                          | honoured | honoured |
            first  | credentials: [{aws: {irsa: a}}]                           | refused  | refused  | credentials[0].aws.irsa
            first  | credentials: [{aws: {kiam: a}}]                           | honoured | refused  | credentials[0].aws.kiam
            first  | credentials: [{secretNameRef: {name: a, key: b}}]         | warned   | warned   | credentials[0].secretNameRef.key
            first  | sshTunnel: {host: a}                                      | warned   | warned   | sshTunnel
            flat   | keepCompletedPods: true                                   | honoured | warned   | keepCompletedPods
            flat   | persistentVolumeSize: 10Gi                                | warned   | warned   | persistentVolumeSize
            flat   | scriptRunner: a, preInitScript: b                         | refused  | refused  | scriptRunner
            flat   | prerunScript: a, preInitScript: b                         | refused  | refused  | preInitScript
            latest | keepLatestPodsOnly: true                                  | honoured | warned   | keepLatestPodsOnly
            latest | writeOutputsToStatus: true                                | honoured | honoured |
            latest | images: {terraform: {image: a}}                           | honoured | refused  | images.terraform.image
            latest | taskOptions: [{for: [plan], script: {inline: a}}]         | refused  | refused  | taskOptions[0].script
            latest | taskOptions: [{for: [preplan], script: {source: a}}]      | refused  | refused  | taskOptions[0].script.source
            latest | taskOptions: [{for: ["*"], script: {}}]                   | honoured | honoured |
            latest | taskOptions: [{for: ["*"], policyRules: [{verbs: [a]}]}]  | warned   | warned   | taskOptions[0].policyRules
            latest | taskOptions: [{for: [monitor], env: [{name: a}]}]         | warned   | warned   | taskOptions[0].env
            """)
    void aFieldIsJudgedWhereItRuns(String form, String fields, String inJob, String inProcess, String path) {
        TerraformManifest manifest = read(form, fields);

        assertThat(List.of(manifest.diagnosticsInJob(), manifest.diagnosticsInProcess()))
                .allSatisfy(found -> assertThat(found)
                        .allMatch(diagnostic -> diagnostic.summary().startsWith("spec." + path)))
                .extracting(found -> found.isEmpty()
                        ? "honoured"
                        : found.stream().anyMatch(Diagnostic::isError) ? "refused" : "warned")
                .containsExactly(inJob, inProcess);
    }

    @Test
    void whatIsRefusedInTheProcessLooksNothingUpThereAndRunsInAJob() {
        Value object = controller("app", "serviceAccountName: admin, varsFrom: [{kind: Secret, name: keys}]");
        CliEngine engine = CliEngine.builder(directory).build();
        Unit unit = TerraformManifest.fromManifest(object).unit(engine, lookup());

        assertThatThrownBy(() -> unit.run(UnitRequest.plan()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("team/app", "spec.serviceAccountName is not supported");
        assertThatThrownBy(unit::outputs).hasMessageContaining("spec.serviceAccountName");
        assertThatThrownBy(() -> ManifestGraph.builder(engine, lookup()).add(object))
                .hasMessageContaining("spec.serviceAccountName");
        assertThat(secretsRead).isEmpty();
        assertThat(describe(object).variables()).hasSize(1);
    }

    @Test
    void aVariableTakesInEarlierOnesAsInAPod() {
        Inputs environment = describe(controller("app", """
                        runnerPodTemplate: {spec: {envFrom: [{secretRef: {name: login}}], env: [
                          {name: HOST, value: db}, {name: URL, value: "$(id_rsa)@$(HOST)/$$(HOST)/$(LATER)"},
                          {name: PLAIN, value: "pa$$ $(date)"}, {name: LATER, value: "$(HOST)2"}]}}""")).environment();

        assertThat(Value.of(UnitDescription.revealed(environment)).asStringMap())
                .containsEntry("URL", "key@db/$(HOST)/$(LATER)")
                .containsEntry("PLAIN", "pa$$ $(date)")
                .containsEntry("LATER", "db2");
        assertThat(environment.names().stream().filter(environment::isSensitive))
                .contains("URL")
                .doesNotContain("LATER");
        assertThat(read("flux", """
                        runnerPodTemplate: {spec: {env: [
                          {name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}},
                          {name: ROLE, value: "$(NS)-deployer"}]}}""").diagnosticsInJob())
                .extracting(Diagnostic::summary)
                .containsExactly("spec.runnerPodTemplate.spec.env[1].value is not supported");
    }

    @Test
    void anotherNamespaceIsReachedOnlyIfTheLookupAllowsIt() {
        Value object = controller(
                        "app",
                        "dependsOn: [{name: net, namespace: shared}], cliConfigSecretRef: {name: cli, namespace: shared}")
                .with("spec.sourceRef.namespace", "flux-system");
        TerraformManifest manifest = TerraformManifest.fromManifest(object);

        assertThat(manifest.spec().findings.crossNamespace())
                .containsExactlyInAnyOrder(
                        "spec.sourceRef.namespace", "spec.dependsOn[0].namespace", "spec.cliConfigSecretRef.namespace");
        assertThatThrownBy(() -> describe(object)).hasMessageContainingAll("spec.sourceRef.namespace", "own namespace");
        assertThat(secretsRead).isEmpty();
        assertThat(asked).isEmpty();

        crossNamespace = true;

        assertThat(describe(object).cliConfig()).contains(Secret.of("# config"));
        assertThat(secretsRead).containsOnly("shared/cli");
        assertThat(asked).singleElement().hasToString("GitRepository flux-system/infra");
        assertThat(manifest.dependsOn()).containsExactly("shared/net");
        assertThat(manifest.secretNames()).isEmpty();
    }

    @Test
    void tfControllersTemplateBecomesThePod() {
        PodRequest pod = read("flux", """
                serviceAccountName: deployer, alwaysCleanupRunnerPod: false, runnerTerminationGracePeriodSeconds: 90,
                  runnerPodTemplate: {metadata: {labels: {a: b}, annotations: {c: d}}, spec: {image: "runner:1",
                    nodeSelector: {pool: infra}, volumes: [{name: keys}], volumeMounts: [{name: keys, mountPath: /k}],
                    resources: {limits: {cpu: "1"}},
                    env: [{name: PLAIN, value: x}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]}}""").spec().pod();

        assertThat(pod)
                .isEqualTo(new PodRequest(
                        Optional.of("deployer"),
                        Optional.of("runner:1"),
                        Map.of("a", "b"),
                        Map.of("c", "d"),
                        yaml("{nodeSelector: {pool: infra}, volumes: [{name: keys}]}"),
                        yaml("""
                                {resources: {limits: {cpu: "1"}}, volumeMounts: [{name: keys, mountPath: /k}],
                                 env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]}"""),
                        Optional.of(Duration.ofSeconds(90)),
                        PodRequest.Keep.LATEST));
        assertThat(read("flux", "").spec().pod().serviceAccount()).contains("tf-runner");
    }

    @Test
    void terraformOperatorsTasksShareOnePodWhoseImageTheVersionTags() {
        Value object = latest("""
                serviceAccount: deployer, keepCompletedPods: true, terraformVersion: 3.3.4,
                  images: {terraform: {image: "registry.invalid:5000/runner:old", imagePullPolicy: Always}},
                  taskOptions: [{for: [plan], volumes: [{name: a}]}, {for: [apply], volumes: [{name: a}, {name: b}]}]""");
        PodRequest pod = TerraformManifest.fromManifest(object).spec().pod();

        assertThat(pod.serviceAccount()).contains("deployer");
        assertThat(pod.image()).contains("registry.invalid:5000/runner:3.3.4");
        assertThat(pod.container()).isEqualTo(yaml("{imagePullPolicy: Always}"));
        assertThat(pod.pod()).isEqualTo(yaml("{volumes: [{name: a}, {name: b}]}"));
        assertThat(pod.keep()).isEqualTo(PodRequest.Keep.ALL);
        assertThat(describe(object).version()).isEmpty();
        assertThat(describe(latest("terraformVersion: 1.5.7")).version()).contains("1.5.7");
        assertThat(read("first", "terraformRunner: runner, terraformVersion: '1'")
                        .spec()
                        .pod()
                        .image())
                .contains("runner:1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            first  |                       | false | https://git.invalid/infra.git
            flat   |                       | true  | https://git.invalid/infra.git?ref=master
            flat   | applyOnUpdate: false  | false | https://git.invalid/infra.git?ref=master
            latest |                       | true  | https://git.invalid/infra.git?ref=master
            latest | requireApproval: true | false | https://git.invalid/infra.git?ref=master
            """)
    void eachFormOfTerraformOperatorKeepsItsOwnDefaults(String form, String fields, boolean applies, String address) {
        TerraformManifest manifest = read(form, fields == null ? "" : fields);
        Plan update = Plan.builder("plan-1").build();

        assertThat(manifest.policy().request().approval().decide(update).isApproved())
                .isEqualTo(applies);
        assertThat(manifest.policy().onDeletion()).isPresent();
        assertThat(manifest.source().gitAddress()).contains(address);
        assertThat(manifest.publish(Outputs.of(Output.of("a", 1))).isPresent()).isEqualTo(form.equals("first"));
    }

    @Test
    void fromRelease05AModulesOwnBackendOverrideWins() {
        String backend = "'backend \"consul\" {}'";

        assertThat(describe(latest("backend: " + backend)).backend().yieldsToModule())
                .isTrue();
        assertThat(describe(operator("app", "customBackend: " + backend))
                        .backend()
                        .yieldsToModule())
                .isFalse();
    }

    @Test
    void outputsAreChosenAndStoredWithoutTypes() {
        Outputs outputs = Outputs.of(
                Output.of("a", List.of(1)), Output.of("b", 2), Output.of("c", 3), Output.sensitive("d", "x"));

        assertThat(read("latest", "outputsSecret: out, outputsToInclude: [a, b, d, absent], outputsToOmit: [b]")
                        .publish(outputs)
                        .orElseThrow()
                        .data())
                .isEqualTo(Map.of("a", Secret.of("[1]"), "d", Secret.of("x")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            terraformModule: {inline: "# a", source: ignored}               | inline-module.tf
            terraformModule: {configMapSelector: {name: m}}                 | main, other.tf
            terraformModule: {configMapSeclector: {name: m, key: main}}     | main.tf
            terraformModuleInline: "# a"                                    | inline-module.tf
            terraformModuleConfigMap: {name: m, key: other.tf}              | other.tf
            """)
    void aModuleMayBeInTheManifestOrInAConfigMap(String fields, String files) {
        describe(flat("").with("apiVersion", "tf.isaaguilar.com/v1alpha2").with("spec", yaml("{" + fields + "}")));

        assertThat(String.join(", ", FileSet.read(directory).paths())).isEqualTo(files);
        assertThat(asked).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "https://git.invalid/a.git?ref=v1, https://x-access-token:t%2Fk@git.invalid/a.git?ref=v1, false",
        "git::https://me@GIT.invalid:8443/a.git, git::https://me:t%2Fk@GIT.invalid:8443/a.git, false",
        "github.com/org/a/sub, https://x-access-token:t%2Fk@github.com/org/a.git//sub, false",
        "https://git.invalid.other.invalid/a.git, https://git.invalid.other.invalid/a.git, false",
        "https://me:own@git.invalid/a.git, https://me:own@git.invalid/a.git, false",
        "git@git.invalid:org/a.git, git@git.invalid:org/a.git, true",
        "ssh://git@other.invalid/a.git, ssh://git@other.invalid/a.git, false"
    })
    void aLoginGoesToItsOwnHostAlone(String address, String signedIn, boolean hasKey) {
        describe(operator("app", """
                scmAuthMethods: [{host: github.com, git: {https: {tokenSecretRef: {name: git}}}},
                  {host: git.invalid, git: {https: {tokenSecretRef: {name: git}}, ssh: {sshKeySecretRef: {name: git}}}}]""").with("spec.terraformModule.address", address));

        assertThat(asked.get(0).gitAddress()).contains(signedIn);
        assertThat(asked.get(0).sshKey().isPresent()).isEqualTo(hasKey);
    }

    @Test
    void aModulesFileThatIsNoTextIsRefused() {
        Value object = latest("").with("spec.terraformModule", yaml("{configMapSelector: {name: binary}}"));

        assertThatThrownBy(() -> describe(object)).hasMessageContainingAll("function.zip", "not UTF-8");
    }

    @Test
    void anEmptyListOrNameIsUnset() {
        UnitDescription unit = describe(controller("app", """
                varsFrom: [{kind: ConfigMap, name: m, varsKeys: []}],
                  cloud: {organization: o, hostname: h.invalid, workspaces: {name: w, tags: []}}"""));

        assertThat(unit.variables()).flatMap(layer -> layer.values().names()).contains("main");
        assertThat(unit.backend().overrideFile()).contains("name = \"w\"").doesNotContain("tags");
    }

    @Test
    void hooksSurviveAsDataAndShowNoSecret() {
        Hooks ofOperator = describe(latest("""
                scmAuthMethods: [{host: git.invalid, git: {https: {tokenSecretRef: {name: git}}}}],
                  taskOptions: [{for: [preinit], script: {inline: a}, envFrom: [{secretRef: {name: git}}]}]""")).hooks();
        Hooks ofController = describe(controller("app", """
                plan: {lock: false}, healthChecks: [{name: a, type: tcp, address: "a:1"}],
                  webhooks: [{url: "http://a", testExpression: "true"}, {url: "http://a", testExpression: "true", payloadType: PlanOnly}]""")).hooks();

        assertThat(List.of(ofOperator, ofController, Hooks.NONE)).allSatisfy(hooks -> {
            assertThat(Hooks.of(Json.parse(hooks.reveal().toJson()))).isEqualTo(hooks);
            assertThat(hooks.toString()).doesNotContain("t/k");
        });
    }

    /** The description that a Job would get. The source is checked out into the directory. */
    private UnitDescription describe(Value object) {
        List<UnitDescription> given = new ArrayList<>();
        Unit unit = TerraformManifest.fromManifest(object)
                .unit(CliEngine.builder(directory).build(), lookup());
        ManifestUnit.inJob(unit, (description, source) -> new Unit() {
                    @Override
                    public UnitResult run(UnitRequest request) {
                        given.add(description);
                        source.checkOut(Source.Target.of(directory));
                        return UnitResult.builder(UnitStatus.UNCHANGED).build();
                    }

                    @Override
                    public Outputs outputs() {
                        return Outputs.empty();
                    }
                })
                .run(UnitRequest.plan());
        return given.get(0);
    }

    private ManifestLookup lookup() {
        return new ManifestLookup() {
            @Override
            public Source source(SourceReference reference) {
                asked.add(reference);
                return Source.of(FileSet.empty());
            }

            @Override
            public Optional<Map<String, Secret>> secret(String namespace, String name) {
                secretsRead.add(namespace + "/" + name);
                return Optional.of(Map.of(
                        "token", Secret.of("t/k\n"), "id_rsa", Secret.of("key"), "a.tfrc", Secret.of("# config")));
            }

            @Override
            public Optional<Map<String, String>> configMap(String namespace, String name) {
                return Optional.of(
                        name.equals("binary")
                                ? Map.of(
                                        "function.zip",
                                        KubernetesSecret.decode(Value.of("UEv/gA=="))
                                                .reveal())
                                : Map.of("main", "# main", "other.tf", "# other"));
            }

            @Override
            public boolean allowsCrossNamespaceReferences() {
                return crossNamespace;
            }
        };
    }
}
