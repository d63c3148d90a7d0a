package dev.waybill.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a JVM of its own can show: the classes a pipeline loads, and file modes under a strict umask. */
class PipelineProcessTest {
    @TempDir
    static Path root;

    private static String loadedClasses;

    record Spec(String team) {}

    public static void main(String[] args) {
        Path root = Path.of(args[0]);
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(root)
                .outputDir(root.resolve("output"))
                .metadataDir(root.resolve("metadata"))
                .build();
        String team = sdk.readResourceInput().getValue("spec").as(Spec.class).team();
        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team))));
        sdk.writeOutput("deep/main.tf", "");
        sdk.updateStatus(status -> status.setCondition(Condition.of("Ready", true)));
    }

    @BeforeAll
    static void runAPipeline() throws Exception {
        Files.writeString(root.resolve("object.yaml"), "spec: {team: mobile}");
        Process process = new ProcessBuilder(
                        Needs.program("sh").toString(),
                        "-c",
                        "umask 077 && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        PipelineProcessTest.class.getName(),
                        root.toString())
                .redirectErrorStream(true)
                .start();
        loadedClasses = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void loadsNothingHeavierThanSnakeYaml() {
        assertThat(loadedClasses)
                .contains(" org.yaml.snakeyaml.")
                .doesNotContain(" com.fasterxml.", " java.net.http.", " javax.net.ssl.", " org.slf4j.");
    }

    @Test
    void anotherUserCanReadWhatWasWritten() throws IOException {
        for (String directory : List.of("output", "output/deep", "metadata")) {
            assertThat(mode(directory)).as(directory).isEqualTo("rwxr-xr-x");
        }
        for (String file :
                List.of("output/deep/main.tf", "metadata/status.yaml", "metadata/destination-selectors.yaml")) {
            assertThat(mode(file)).as(file).isEqualTo("rw-r--r--");
        }
    }

    private static String mode(String path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve(path)));
    }
}
