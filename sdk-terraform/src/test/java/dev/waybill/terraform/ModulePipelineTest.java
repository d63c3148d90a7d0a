package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulePipelineTest {
    private final ModulePipeline.Builder database = ModulePipeline.builder("../modules/database")
            .selector("workspace", "spec.team")
            .input("size", "spec.size")
            .output("host");

    @TempDir
    Path directory;

    @Test
    void theFileAndItsNamesNeverChange() throws IOException {
        database.optionalInput("zone", "spec.zone")
                .optionalSecretInput("token", "spec.token")
                .constant("tier", 2)
                .secretInput("password", "spec.password")
                .sensitiveOutput("url");

        KratixSdk sdk = run("database", "orders", "{team: mobile, size: '${file(1)}', password: orders/key}");

        assertThat(sdk.readDestinationSelectors())
                .containsExactly(DestinationSelector.of(Map.of("workspace", "mobile")));
        Value file = Json.parse(FileSet.read(sdk.outputDir()).text("database__configure__shop__orders.module.tf.json"));
        String variable = "database__configure__shop__orders__password_b2fab75718";
        assertThat(file.get("module.database__configure__shop__orders"))
                .isEqualTo(Value.of(Map.of(
                        "source",
                        "../modules/database",
                        "size",
                        "$${file(1)}",
                        "tier",
                        2,
                        "password",
                        "${var." + variable + "}")));
        assertThat(file.get("variable." + variable + ".description").asString())
                .isEqualTo("Waybill secret {\"version\":1,\"promise\":\"database\",\"namespace\":\"shop\","
                        + "\"request\":\"orders\",\"reference\":\"orders/key\"}");
        assertThat(file.get("output").asMap())
                .containsOnlyKeys("database__configure__shop__orders__host", "database__configure__shop__orders__url");
        assertThat(file.get("output.database__configure__shop__orders__url.sensitive")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void norDoNamesThatAreShortened() throws IOException {
        assertThat(FileSet.read(run("database", "n".repeat(60)).outputDir()).paths())
                .containsExactly(
                        "database__configure__shop__nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn_Z6a737ee23ecf324692d7.module.tf.json");
    }

    @Test
    void noTwoRequestsShareAFileAndEveryNameFits() throws IOException {
        database.secretInput("p".repeat(100), "spec.size");
        String longName = "n".repeat(252);
        List<KratixSdk> runs = List.of(
                run("database", "a.b"),
                run("database", "a-b"),
                run("cache", "a.b"),
                run("database", "override"),
                run("database", longName + "1"),
                run("database", longName + "2"));

        List<FileSet> outputs =
                runs.stream().map(sdk -> FileSet.read(sdk.outputDir())).toList();

        assertThat(outputs.stream().map(files -> files.paths().get(0)))
                .doesNotHaveDuplicates()
                .noneMatch(name -> name.endsWith("_override.tf.json"));
        for (FileSet files : outputs) {
            assertThat(Json.parse(files.text(files.paths().get(0)))
                            .get("variable")
                            .asMap()
                            .keySet())
                    .allMatch(name -> name.length() <= 118);
        }
    }

    @Test
    void aLaterPipelineGetsThisRequestsOutputsAlone() throws IOException {
        Outputs all = Outputs.of(
                Output.of("database__configure__shop__a__host", "ours"),
                Output.of("database__configure__shop__b__host", "theirs"));

        assertThat(database.build().ownOutputs(run("database", "a"), "configure", all))
                .isEqualTo(Outputs.of(Output.of("host", "ours")));
    }

    @Test
    void aMissingFieldIsNamed() {
        assertThatThrownBy(() -> run("database", "a", "{team: mobile}")).hasMessageContaining("spec.size is missing");
        assertThatThrownBy(() -> run("database", "a", "{team: mobile, size: }"))
                .hasMessageContaining("spec.size has no value");
        assertThatThrownBy(() -> run("database", "a", "{team: '', size: 1}"))
                .hasMessageContaining("spec.team is empty");
        assertThatThrownBy(() -> run("", "a")).hasMessageContaining("KRATIX_PROMISE_NAME");
    }

    @Test
    void aRequestCannotBeGivenTheCallsOwnArguments() {
        assertThatThrownBy(() -> database.input("source", "spec.source"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("reserves");
        assertThatThrownBy(() -> database.constant("size", 1)).hasMessageContaining("twice");
        assertThatThrownBy(() -> database.input("all", "")).hasMessageContaining("path is empty");
    }

    private KratixSdk run(String promise, String name) throws IOException {
        return run(promise, name, "{team: mobile, size: small}");
    }

    private KratixSdk run(String promise, String name, String spec) throws IOException {
        Path pod = Files.createTempDirectory(directory, "pod");
        Files.writeString(pod.resolve("object.yaml"), "metadata: {namespace: shop, name: " + name + "}\nspec: " + spec);
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(pod)
                .outputDir(pod.resolve("output"))
                .metadataDir(pod.resolve("metadata"))
                .environment(Map.of("KRATIX_PROMISE_NAME", promise, "KRATIX_PIPELINE_NAME", "configure"))
                .build();
        database.build().run(sdk);
        return sdk;
    }
}
