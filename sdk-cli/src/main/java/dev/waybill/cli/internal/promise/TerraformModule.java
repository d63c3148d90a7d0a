package dev.waybill.cli.internal.promise;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A module's interface, as OpenTofu reads it.
 *
 * @param localModules the absolute folders of the modules that it calls by path, at any depth
 */
record TerraformModule(
        Path directory, List<Variable> variables, Map<String, Boolean> sensitiveByOutput, List<Path> localModules) {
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

    /** Refuses a module that requests could not call from a root that they share. */
    static TerraformModule read(Path directory, String program) throws IOException, InterruptedException {
        if (OpenTofu.configurationIn(directory).isEmpty()) {
            throw new InvalidInputException(directory + " has no .tf file. Give the module's own folder.");
        }
        OpenTofu tofu = OpenTofu.find(program);
        Value description = tofu.describe(directory);
        List<Path> localModules = new ArrayList<>();
        inspect(tofu, directory.toAbsolutePath().normalize(), description, localModules, new HashSet<>());
        for (String provider : entries(description, "provider_config").keySet()) {
            if (provider.contains(".")) {
                throw new InvalidInputException(directory + " needs its caller to pass the provider " + provider
                        + ", which a request cannot. Use the default configuration of each provider.");
            }
        }
        Value root = description.get("root_module");
        List<Variable> variables = new ArrayList<>();
        entries(root, "variables").forEach((name, json) -> variables.add(Variable.of(name, json)));
        Map<String, Boolean> outputs = new TreeMap<>();
        entries(root, "outputs").forEach((name, json) -> {
            if (!isSet(json, "ephemeral")) {
                outputs.put(name, isSet(json, "sensitive"));
            }
        });
        return new TerraformModule(directory, variables, outputs, localModules);
    }

    /** Refuses a provider block here or in a module called by path, and gathers those modules' folders. */
    private static void inspect(OpenTofu tofu, Path module, Value description, List<Path> called, Set<Path> seen)
            throws IOException, InterruptedException {
        if (tofu.configuresAny(module, entries(description, "provider_config").values())) {
            throw new InvalidInputException(module + " has its own provider block. Terraform needs it to destroy what"
                    + " it made, so no request could be deleted again. Move it to the destination.");
        }
        for (Value call :
                entries(description.get("root_module"), "module_calls").values()) {
            String source = call.find("source").map(Value::asString).orElse("");
            if (source.startsWith("./") || source.startsWith("../")) {
                Path folder = module.resolve(source).normalize();
                called.add(folder);
                if (Files.isDirectory(folder) && seen.add(folder.toRealPath())) {
                    inspect(tofu, folder, tofu.describe(folder), called, seen);
                }
            }
        }
    }

    /** A copy that works elsewhere. Links are followed, since only bytes reach a destination. */
    FileSet files() throws IOException {
        for (Path called : localModules) {
            if (!called.startsWith(directory.toAbsolutePath().normalize())) {
                throw new InvalidInputException(directory + " calls " + called
                        + ", which a copy of it would lack. Give --module-source, such as a Git address.");
            }
        }
        FileSet.Builder files = FileSet.builder();
        copy(directory, "", files, new HashSet<>());
        return files.build();
    }

    private static void copy(Path folder, String prefix, FileSet.Builder files, Set<Path> enclosing)
            throws IOException {
        if (!enclosing.add(folder.toRealPath())) {
            throw uncopyable(folder, "a folder that holds it");
        }
        for (Path entry : Disk.list(folder)) {
            String name = entry.getFileName().toString();
            if (NOT_SOURCE.matcher(name).matches()) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                copy(entry, prefix + name + "/", files, enclosing);
            } else if (Files.isRegularFile(entry)) {
                files.add(prefix + name, Files.readAllBytes(entry));
            } else {
                throw uncopyable(entry, "no file or folder");
            }
        }
        enclosing.remove(folder.toRealPath());
    }

    private static InvalidInputException uncopyable(Path entry, String target) {
        return new InvalidInputException(
                entry + " leads to " + target + ", and cannot be copied. Remove it, or give --module-source.");
    }

    private static Map<String, Value> entries(Value root, String key) {
        return root.find(key).map(Value::asMap).orElse(Map.of());
    }

    private static boolean isSet(Value json, String flag) {
        return json.find(flag).map(Value::asBoolean).orElse(false);
    }
}
