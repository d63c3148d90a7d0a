package dev.waybill.cli.internal.promise;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Programs;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A module's interface, as OpenTofu reads it. */
record TerraformModule(
        Path directory, List<Variable> variables, Map<String, Boolean> sensitiveByOutput, List<String> calledSources) {
    private static final int TIMEOUT_SECONDS = 60;

    /** What a working directory gathers. State and variable files may hold secrets. */
    private static final Pattern NOT_SOURCE = Pattern.compile(
            "\\.git|\\.terraform|\\.terraform\\.lock\\.hcl|.*\\.tfstate(\\..*)?|.*\\.tfvars(\\.json)?|.*\\.?tfplan|\\.env(rc)?|crash(\\..*)?\\.log");

    /** @param type in Terraform's JSON form, such as {@code ["list", "string"]} */
    record Variable(
            String name, Value type, Optional<Value> fallback, String description, boolean required, boolean secret) {
        static Variable of(String name, Value json) {
            boolean secret = isSet(json, "sensitive") || isSet(json, "ephemeral");
            return new Variable(
                    name,
                    json.find("type").orElse(Value.of("dynamic")),
                    secret ? Optional.empty() : json.find("default"),
                    json.find("description").map(Value::asString).orElse(""),
                    isSet(json, "required"),
                    secret);
        }
    }

    static TerraformModule read(Path directory, String tofu) throws IOException, InterruptedException {
        if (Disk.list(directory).stream().noneMatch(file -> file.toString().matches("(?s).*\\.(tf|tofu)(\\.json)?"))) {
            throw new InvalidInputException(directory + " has no .tf file. Give the module's own folder.");
        }
        Value root = show(directory, tofu).get("root_module");
        List<Variable> variables = new ArrayList<>();
        entries(root, "variables").forEach((name, json) -> variables.add(Variable.of(name, json)));
        Map<String, Boolean> outputs = new TreeMap<>();
        entries(root, "outputs").forEach((name, json) -> {
            if (!isSet(json, "ephemeral")) {
                outputs.put(name, isSet(json, "sensitive"));
            }
        });
        List<String> sources = entries(root, "module_calls").values().stream()
                .flatMap(call -> call.find("source").stream())
                .map(Value::asString)
                .toList();
        return new TerraformModule(directory, variables, outputs, sources);
    }

    /** A copy that works elsewhere. Links are followed, since only bytes reach a destination. */
    FileSet files() throws IOException {
        for (String source : calledSources) {
            if (source.startsWith(".") && (SlashPaths.clean(source) + "/").startsWith("../")) {
                throw new InvalidInputException(directory + " calls " + Text.quote(source)
                        + ", which a copy of it would lack. Give --module-source, such as a Git address.");
            }
        }
        FileSet.Builder files = FileSet.builder();
        copy(directory, "", files);
        return files.build();
    }

    private static void copy(Path folder, String prefix, FileSet.Builder files) throws IOException {
        for (Path entry : Disk.list(folder)) {
            String name = entry.getFileName().toString();
            if (NOT_SOURCE.matcher(name).matches()) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                copy(entry, prefix + name + "/", files);
            } else {
                files.add(prefix + name, Files.readAllBytes(entry));
            }
        }
    }

    private static Value show(Path directory, String tofu) throws IOException, InterruptedException {
        Path program = Programs.find(tofu, System.getenv().getOrDefault("PATH", ""))
                .orElseThrow(() -> new InvalidInputException("Cannot find " + Text.quote(tofu)
                        + ", which reads the module. Install OpenTofu 1.11 or later, or give --tofu."));
        try (TempDirectory scratch = TempDirectory.create("waybill-module-")) {
            Path json = scratch.path().resolve("module.json");
            Path errors = scratch.path().resolve("errors");
            Process process = new ProcessBuilder(
                            program.toString(), "show", "-no-color", "-json", "-module=" + directory.toAbsolutePath())
                    .directory(scratch.path().toFile())
                    .redirectOutput(json.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                    throw new WaybillException(
                            program + " did not read " + directory + " in " + TIMEOUT_SECONDS + " seconds.");
                }
            } finally {
                process.destroy();
            }
            if (process.exitValue() != 0) {
                throw new InvalidInputException(program + ", which must be OpenTofu 1.11 or later, could not read "
                        + directory + ":\n" + (Files.readString(errors) + Files.readString(json)).strip());
            }
            return Json.parse(Files.readAllBytes(json), "What " + program + " printed");
        }
    }

    private static Map<String, Value> entries(Value root, String key) {
        return root.find(key).map(Value::asMap).orElse(Map.of());
    }

    private static boolean isSet(Value json, String flag) {
        return json.find(flag).map(Value::asBoolean).orElse(false);
    }
}
