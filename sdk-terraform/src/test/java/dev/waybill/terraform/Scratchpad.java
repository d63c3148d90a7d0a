package dev.waybill.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A directory in which a test runs the real program on configuration that needs no provider download. */
record Scratchpad(String program, Path directory) {

    Scratchpad write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.writeString(directory.resolve(name), text);
        return this;
    }

    /** Everything that the command printed, once it has ended with the expected code. */
    String run(int expectedExit, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(String.valueOf(Needs.program(program))));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        // Terraform would put a warning about a missing file before the output under test.
        builder.environment()
                .computeIfPresent("TF_CLI_CONFIG_FILE", (name, file) -> Files.exists(Path.of(file)) ? file : null);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(expectedExit);
        return output;
    }

    Outputs apply() throws IOException, InterruptedException {
        run(0, "init", "-input=false");
        run(0, "apply", "-auto-approve", "-input=false", "-json");
        return TerraformJson.outputs(Json.parse(run(0, "output", "-json")));
    }
}
