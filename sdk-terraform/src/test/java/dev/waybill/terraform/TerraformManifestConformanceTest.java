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
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TerraformManifestConformanceTest {
    @TestFactory
    Stream<DynamicTest> everyPublishedManifestIsReadWithItsMeaning() throws IOException {
        Path folder = Needs.shared("data/manifests");
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                for (Value object : Yaml.standard().readManifests(file)) {
                    if (object.get("kind").asString().equals("Terraform")) {
                        String name = folder.relativize(file) + ": "
                                + object.get("metadata.name").asString();
                        tests.add(DynamicTest.dynamicTest(name, () -> check(object)));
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
