package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The backend override and the variable files, which are in the working copy only while a request runs.
 *
 * <p>Variables are automatic files and not arguments, so that every command sees the same values: OpenTofu reads them
 * in {@code init} and compares them in {@code apply}. Both kinds of file apply in name order, so ours are named last.
 */
final class GeneratedFiles implements Closeable {
    private static final String MARK = "zz_waybill_generated";
    private static final Pattern ORDERED = Pattern.compile(".*(override\\.(tf|tofu)|\\.auto\\.tfvars)(\\.json)?");

    private final Operation operation;
    private final List<Path> written = new ArrayList<>();

    GeneratedFiles(Operation operation) {
        this.operation = operation;
    }

    /** Returns the parts of the secrets that were decoded for the module, which Terraform may print one by one. */
    List<String> write(boolean openTofu) throws IOException {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.list(operation.module())) {
            for (Path file : files.toList()) {
                String name = String.valueOf(file.getFileName());
                if (name.contains(MARK)) {
                    Files.delete(file); // Ours, from earlier in this request or from a process that was killed.
                } else {
                    names.add(name);
                }
            }
        }
        String prefix = names.stream()
                .filter(name -> ORDERED.matcher(name).matches() && name.compareTo(MARK) > 0)
                .max(Comparator.naturalOrder())
                .map(last -> last + "_" + MARK)
                .orElse(MARK);
        BackendBlock backend = operation.unit().backend();
        if (!backend.overrideFile().isEmpty() && !(backend.yieldsToModule() && names.contains("backend_override.tf"))) {
            write(prefix + "_backend_override.tf", backend.overrideFile().getBytes(UTF_8));
        }
        List<String> decodedSecrets = new ArrayList<>();
        int position = 1000; // A fixed width keeps name order and numeric order the same.
        for (Variables layer :
                operation.unit().variablesWith(operation.request().inputs())) {
            String stem = prefix + "_" + position++;
            if (layer.file().isPresent()) {
                Path file = operation.directory().tree().resolve(layer.file().get());
                String suffix = file.toString().endsWith(".json") ? ".auto.tfvars.json" : ".auto.tfvars";
                write(stem + "_" + file.getFileName() + suffix, Files.readAllBytes(file));
            } else if (!layer.values().isEmpty()) {
                Map<String, Value> values = UnitDescription.revealed(layer.values());
                decodedCollections(values, openTofu).forEach((name, value) -> {
                    values.put(name, value);
                    if (layer.values().isSensitive(name)) {
                        Masker.leaves(value).forEach(decodedSecrets::add);
                    }
                });
                write(stem + ".auto.tfvars.json", json(values).getBytes(UTF_8));
            }
        }
        return decodedSecrets;
    }

    /** A Secret or a ConfigMap can hold a list only as JSON text, which Terraform would refuse where it expects a list. */
    private Map<String, Value> decodedCollections(Map<String, Value> values, boolean openTofu) throws IOException {
        Map<String, Value> decoded = new HashMap<>();
        values.forEach((name, value) -> collectionIn(value).ifPresent(collection -> decoded.put(name, collection)));
        if (!decoded.isEmpty()) {
            decoded.keySet().retainAll(ModuleFiles.collectionVariables(operation.module(), openTofu));
        }
        return decoded;
    }

    private static Optional<Value> collectionIn(Value text) {
        try {
            return Optional.of(text)
                    .filter(Value::isString)
                    .map(json -> Json.parse(json.asString()))
                    .filter(value -> value.isList() || value.isMap());
        } catch (InvalidInputException notJson) {
            return Optional.empty();
        }
    }

    /** One variable a line, since Terraform quotes the whole line in which it finds a fault. */
    private static String json(Map<String, Value> values) {
        return values.entrySet().stream()
                .map(entry -> Value.of(entry.getKey()).toJson() + ": "
                        + entry.getValue().toJson())
                .collect(joining(",\n", "{\n", "\n}\n"));
    }

    private void write(String name, byte[] content) throws IOException {
        Path file = Files.createFile(
                operation.module().resolve(name),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        written.add(file);
        Files.write(file, content);
    }

    @Override
    public void close() throws IOException {
        for (Path file : written) {
            Files.deleteIfExists(file);
        }
        written.clear();
    }
}
