package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TerraformManifestConformanceTest {
    @TestFactory
    Stream<DynamicTest> everyPublishedManifestIsReadWithItsMeaning() throws IOException {
        return casesIn(Needs.shared("data/manifests"), TerraformManifestConformanceTest::check);
    }

    @TestFactory
    Stream<DynamicTest> everyObjectInRealUseIsAcceptedInAJob() throws IOException {
        return casesIn(Needs.shared("trials/manifests"), object -> {
            TerraformManifest manifest = TerraformManifest.fromManifest(object);

            assertThat(manifest.diagnosticsInJob()).noneMatch(Diagnostic::isError);
            // In the process, only what a pod alone could honour stands in the way.
            assertThat(manifest.diagnosticsInProcess())
                    .filteredOn(Diagnostic::isError)
                    .allMatch(refusal -> refusal.summary()
                            .matches("spec\\.(runnerPodTemplate|serviceAccount|terraformRunner|images|taskOptions).*"));
            assertThat(manifest.spec().pod().serviceAccount())
                    .isEqualTo(object.find("spec.serviceAccount")
                            .or(() -> object.find("spec.serviceAccountName"))
                            .map(Value::asString)
                            .or(() -> object.find("spec.sourceRef").map(flux -> "tf-runner")));
            assertThat(manifest.spec().pod().pod().find("volumes"))
                    .isEqualTo(object.find("spec.runnerPodTemplate.spec.volumes"));
            object.find("spec.sourceRef.namespace")
                    .ifPresent(namespace ->
                            assertThat(manifest.source().namespace()).isEqualTo(namespace.asString()));
        });
    }

    private static Stream<DynamicTest> casesIn(Path folder, Consumer<Value> check) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                for (Value object : Yaml.standard().readManifests(file)) {
                    if (object.get("kind").asString().equals("Terraform")) {
                        String name = folder.relativize(file) + ": "
                                + object.get("metadata.name").asString();
                        tests.add(DynamicTest.dynamicTest(name, () -> check.accept(object)));
                    }
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void check(Value object) {
        TerraformManifest manifest = TerraformManifest.fromManifest(object);

        boolean automatic = object.find("spec.approvePlan").equals(Optional.of(Value.of("auto")))
                || object.find("spec.applyOnUpdate").equals(Optional.of(Value.of(true)));
        assertThat(manifest.policy()
                        .request()
                        .approval()
                        .decide(Plan.builder("plan-0").build())
                        .isApproved())
                .isEqualTo(automatic);
        assertThat(manifest.dependsOn())
                .hasSameSizeAs(object.find("spec.dependsOn").map(Value::asList).orElse(List.of()));
        object.find("spec.backendConfig.customConfiguration")
                .ifPresent(block -> assertThat(manifest.backend().orElseThrow().text())
                        .isEqualToIgnoringWhitespace("terraform {" + block.asString() + "}"));
        object.find("spec.customBackend")
                .ifPresent(file -> assertThat(manifest.backend().orElseThrow().text())
                        .isEqualToIgnoringWhitespace(file.asString()));
    }
}
