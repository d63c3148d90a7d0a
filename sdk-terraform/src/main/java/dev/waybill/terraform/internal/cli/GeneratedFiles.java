package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.waybill.core.Value;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

    void write() throws IOException {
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
        int position = 1000; // A fixed width keeps name order and numeric order the same.
        for (Variables layer :
                operation.unit().variablesWith(operation.request().inputs())) {
            String stem = prefix + "_" + position++;
            if (layer.file().isPresent()) {
                Path file = operation.directory().tree().resolve(layer.file().get());
                String suffix = file.toString().endsWith(".json") ? ".auto.tfvars.json" : ".auto.tfvars";
                write(stem + "_" + file.getFileName() + suffix, Files.readAllBytes(file));
            } else if (!layer.values().isEmpty()) {
                write(stem + ".auto.tfvars.json", json(layer.values()).getBytes(UTF_8));
            }
        }
    }

    /** One variable a line, since Terraform quotes the whole line in which it finds a fault. */
    private static String json(Inputs values) {
        return UnitDescription.revealed(values).entrySet().stream()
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
