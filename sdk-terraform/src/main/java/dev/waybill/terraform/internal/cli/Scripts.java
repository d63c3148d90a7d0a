package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.Programs;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a manifest's scripts in the module's directory, as Terraform is run: masked, and stopped with the request. */
record Scripts(Operation operation, Processes processes) {

    boolean has(String step) {
        return operation.unit().hooks().scripts().containsKey(operation.task(step));
    }

    /** Runs the script of a step such as {@code preinit}, if there is one. Its failure fails the request. */
    void run(String step) throws IOException {
        String task = operation.task(step);
        String script = operation.unit().hooks().scripts().get(task);
        if (script == null) {
            return;
        }
        processes.announce("Running the " + task + " script");
        String text = Text.withoutBom(script).replace("\r\n", "\n");
        Path file = Files.writeString(operation.directory().scratch().resolve(task), text, UTF_8);
        List<String> line = new ArrayList<>(interpreterOf(text));
        line.add(file.toString());
        processes.runScript(
                step,
                line,
                Map.of("TFO_TASK", task, "TFO_MAIN_MODULE", operation.module().toString()));
    }

    /** The first line is read here, since the engine's volume may forbid executing its files. */
    private List<String> interpreterOf(String text) {
        if (text.startsWith("#!")) {
            return List.of(
                    text.lines().findFirst().orElseThrow().substring(2).strip().split("\\s+", 2));
        }
        return List.of(Programs.find("bash", operation.host().environment().getOrDefault("PATH", ""))
                .map(Path::toString)
                .orElse("/bin/sh"));
    }
}
