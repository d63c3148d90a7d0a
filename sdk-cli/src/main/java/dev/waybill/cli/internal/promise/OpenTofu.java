package dev.waybill.cli.internal.promise;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Programs;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Asks OpenTofu about one module's folder. Nothing is downloaded. */
record OpenTofu(Path program) {
    private static final int TIMEOUT_SECONDS = 60;

    private record Answer(boolean succeeded, String output, String errors) {}

    static OpenTofu find(String name) {
        return new OpenTofu(Programs.find(name, System.getenv().getOrDefault("PATH", ""))
                .orElseThrow(() -> new InvalidInputException("Cannot find " + Text.quote(name)
                        + ", which reads the module. Install OpenTofu 1.11 or later, or give --tofu.")));
    }

    static List<Path> configurationIn(Path module) {
        return Disk.list(module).stream()
                .filter(file -> file.getFileName().toString().matches("(?s)[^.].*\\.(tf|tofu)(\\.json)?"))
                .filter(Files::isRegularFile)
                .toList();
    }

    /** The module's configuration, in the JSON form of {@code tofu show}. */
    Value describe(Path module) throws IOException, InterruptedException {
        Answer answer = show(module);
        if (!answer.succeeded()) {
            throw new InvalidInputException(program + ", which must be OpenTofu 1.11 or later, could not read " + module
                    + ":\n" + (answer.errors() + answer.output()).strip());
        }
        return Json.parse(answer.output(), "What " + program + " printed");
    }

    /**
     * Whether the module has a block for one of the providers in its description. That lists a provider that is
     * configured and one that is merely used alike, so a copy gets a block for each, which OpenTofu refuses if it is the
     * second.
     */
    boolean configuresAny(Path module, Collection<Value> providers) throws IOException, InterruptedException {
        if (providers.isEmpty()) {
            return false;
        }
        List<Map<String, Map<String, Value>>> blocks = providers.stream()
                .map(provider -> Map.of(
                        provider.get("name").asString(),
                        provider.find("alias")
                                .map(alias -> Map.of("alias", alias))
                                .orElse(Map.of())))
                .distinct()
                .toList();
        try (TempDirectory copy = TempDirectory.create("waybill-module-")) {
            for (Path file : configurationIn(module)) {
                Files.copy(file, copy.path().resolve(file.getFileName()));
            }
            Files.writeString(
                    Files.createTempFile(copy.path(), "providers", ".tf.json"),
                    Value.of(Map.of("provider", blocks)).toJson());
            Answer answer = show(copy.path());
            return !answer.succeeded()
                    && (answer.errors() + answer.output()).contains("Duplicate provider configuration");
        }
    }

    private Answer show(Path module) throws IOException, InterruptedException {
        try (TempDirectory scratch = TempDirectory.create("waybill-tofu-")) {
            Path output = scratch.path().resolve("output");
            Path errors = scratch.path().resolve("errors");
            Process process = new ProcessBuilder(
                            program.toString(), "show", "-no-color", "-json", "-module=" + module.toAbsolutePath())
                    .directory(scratch.path().toFile())
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                    throw new WaybillException(
                            program + " did not read " + module + " in " + TIMEOUT_SECONDS + " seconds.");
                }
            } finally {
                process.destroy();
            }
            return new Answer(process.exitValue() == 0, Files.readString(output), Files.readString(errors));
        }
    }
}
