package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformCluster.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Disk;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file of Terraform objects is applied, updated and deleted, with local stand-ins for its hosts and backends. */
class TerraformFoundingConformanceTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    @AutoClose
    InstalledCrds installed;

    /** The modules that are built later use the same cluster. */
    @AfterAll
    @InstalledCrds.WaitsItsTurn
    static void putOurCrdsBack() {
        TerraformCluster.crds(TerraformCluster.OUR_CRDS).close();
    }

    static Stream<Arguments> filesAndCrds() {
        List<Arguments> cases = new ArrayList<>();
        for (Path file : Disk.list(Needs.shared("data/manifests/founding"))) {
            List<Value> objects = Yaml.standard().readManifests(file).stream()
                    .filter(object -> object.get("kind").asString().equals("Terraform"))
                    .toList();
            Named<List<Value>> named = Named.of(file.getFileName().toString(), objects);
            if (!objects.isEmpty()
                    && objects.stream().allMatch(object -> typeOf(object).equals(FLUX))) {
                cases.add(Arguments.of(
                        named, Named.of("upstream's CRD", Needs.shared("data/manifests/tofu-controller/crds"))));
            }
            if (!objects.isEmpty()) {
                cases.add(Arguments.of(named, Named.of("our CRDs", TerraformCluster.OUR_CRDS)));
            }
        }
        return cases.stream();
    }

    @ParameterizedTest(name = "{0} under {1}")
    @MethodSource("filesAndCrds")
    @InstalledCrds.WaitsItsTurn
    void becomesReadyIsUpdatedAndIsDeleted(List<Value> written, Path crds, @TempDir Path directory) throws IOException {
        installed = TerraformCluster.crds(crds);
        try (TerraformCluster tenant = new TerraformCluster(gitea, directory)) {
            TestCluster cluster = tenant.cluster;
            List<Value> objects = written.stream()
                    .map(object -> withStandIns(object, tenant, gitea))
                    .toList();
            Map<String, String> files = new HashMap<>();
            objects.forEach(object -> files.put(moduleFile(object), module(object, tenant)));
            tenant.commit(files);
            tenant.start(tenant.controllers("work")
                    .engine(engine -> objects.stream()
                            .flatMap(object -> object.find("spec.terraformVersion").stream())
                            .forEach(version -> engine.binary(version.asString(), tenant.program.toString()))));

            tenant.apply(join(objects, object -> referencesOf(object, tenant)) + join(objects, Yaml.standard()::write));
            objects.forEach(object -> cluster.awaitReady(typeOf(object), nameOf(object)));

            assertThat(tenant.journal()).containsExactlyInAnyOrderElementsOf(creations(objects, "small"));
            objects.forEach(object -> outputsOf(object, tenant)
                    .ifPresent(outputs -> assertThat(outputs).containsEntry("subnet_id", "subnet-small")));

            tenant.apply(join(objects, object -> Yaml.standard().write(resized(object))));
            TestCluster.eventually(() -> assertThat(tenant.journal()).containsAll(creations(objects, "large")));
            objects.forEach(object -> cluster.awaitReady(typeOf(object), nameOf(object)));

            objects.forEach(object -> outputsOf(object, tenant)
                    .ifPresent(outputs -> assertThat(outputs).containsEntry("subnet_id", "subnet-large")));

            int before = tenant.journal().size();
            cluster.kube.kubectl(join(objects, Yaml.standard()::write), "delete", "--wait=false", "-f", "-");
            objects.forEach(object -> cluster.awaitGone(typeOf(object), nameOf(object)));

            assertThat(tenant.journal().stream().skip(before))
                    .containsExactlyInAnyOrderElementsOf(objects.stream()
                            .filter(TerraformFoundingConformanceTest::destroys)
                            .map(object -> "destroy " + nameOf(object))
                            .toList());
            for (Value object : objects) {
                outputsOf(object, tenant)
                        .ifPresent(outputs -> assertThat(outputs).isEmpty());
                if (typeOf(object).equals(FLUX)) {
                    assertThat(cluster.find(ResourceType.SECRET, "tfstate-default-" + nameOf(object))
                                    .isPresent())
                            .as("a state in the cluster")
                            .isEqualTo(!object.has("spec.backendConfig"));
                }
            }
        }
    }

    static Value withStandIns(Value object, TerraformCluster tenant, Gitea gitea) {
        String namespace = tenant.cluster.namespace();
        Value moved = object.with("metadata.namespace", namespace);
        if (typeOf(object).equals(OPERATOR)) {
            return moved.with("spec.terraformModule.address", gitea.httpUrl()).with("spec.customBackend", """
                    terraform {
                      backend "s3" {
                        bucket                      = "%s"
                        key                         = "%s/%s.tfstate"
                        region                      = "us-east-1"
                        endpoints                   = { s3 = "%s" }
                        use_path_style              = true
                        use_lockfile                = true
                        skip_credentials_validation = true
                        skip_requesting_account_id  = true
                        skip_metadata_api_check     = true
                      }
                    }
                    """.formatted(
                            Needs.service("WAYBILL_S3_BUCKET"),
                            namespace,
                            nameOf(object),
                            Needs.service("WAYBILL_S3_ENDPOINT")));
        }
        moved = moved.with("spec.sourceRef.namespace", namespace);
        return object.has("spec.backendConfig") || object.has("spec.cloud")
                ? moved.without("spec.cloud")
                        .with("spec.backendConfig", Map.of("customConfiguration", tenant.consul(nameOf(object))))
                : moved;
    }

    static String referencesOf(Value object, TerraformCluster tenant) {
        if (typeOf(object).equals(FLUX)) {
            return tenant.gitRepository(object.get("spec.sourceRef.name").asString());
        }
        return join(object.find("spec.credentials").map(Value::asList).orElse(List.of()), entry -> """
                apiVersion: v1
                kind: Secret
                metadata: {name: %s}
                stringData: {AWS_ACCESS_KEY_ID: "%s", AWS_SECRET_ACCESS_KEY: "%s"}
                """.formatted(
                        entry.get("secretNameRef.name").asString(),
                        Needs.service("AWS_ACCESS_KEY_ID"),
                        Needs.service("AWS_SECRET_ACCESS_KEY")));
    }

    static String moduleFile(Value object) {
        return Path.of(object.find("spec.path").map(Value::asString).orElse("."), "main.tf")
                .normalize()
                .toString();
    }

    private static String module(Value object, TerraformCluster tenant) {
        String output = "output \"subnet_id\" { value = \"subnet-${var.size}\" }\n";
        return object.has("spec.varsFrom")
                ? tenant.module(nameOf(object), "\"${var.size} in ${var.subnet_id}\"") + output
                        + "variable \"subnet_id\" {}\n"
                : tenant.module(nameOf(object), "var.size") + output;
    }

    private static List<String> creations(List<Value> objects, String size) {
        return objects.stream()
                .map(object -> "create " + nameOf(object) + " " + size
                        + (object.has("spec.varsFrom") ? " in subnet-" + size : ""))
                .toList();
    }

    private static Value resized(Value object) {
        return typeOf(object).equals(FLUX)
                ? object.with("spec.vars", List.of(Map.of("name", "size", "value", "large")))
                : object.with("spec.env", List.of(Map.of("name", "TF_VAR_size", "value", "large")));
    }

    static Optional<Map<String, String>> outputsOf(Value object, TerraformCluster tenant) {
        return typeOf(object).equals(OPERATOR)
                ? Optional.of(tenant.data(ResourceType.CONFIG_MAP, nameOf(object) + "-output"))
                : object.find("spec.writeOutputsToSecret.name").map(name -> tenant.secret(name.asString()));
    }

    private static boolean destroys(Value object) {
        boolean flux = typeOf(object).equals(FLUX);
        boolean set = object.find(flux ? "spec.destroyResourcesOnDeletion" : "spec.ignoreDelete")
                .map(Value::asBoolean)
                .orElse(false);
        return flux == set;
    }

    static String join(List<Value> objects, Function<Value, String> yaml) {
        return objects.stream().map(yaml).distinct().collect(Collectors.joining("---\n", "", "---\n"));
    }

    static ResourceType typeOf(Value object) {
        return object.get("apiVersion").asString().equals(OPERATOR.apiVersion()) ? OPERATOR : FLUX;
    }

    static String nameOf(Value object) {
        return object.get("metadata.name").asString();
    }
}
