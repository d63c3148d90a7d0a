package dev.waybill.terraform;

import dev.waybill.core.Json;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A source folder, a local state and an engine whose real Terraform notes each command that it is given. */
final class CliFixture {
    static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    static final UnitRequest HOLD = UnitRequest.apply(Approval.manual());
    static final UnitRequest DESTROY = UnitRequest.destroy(Approval.automatic());
    static final String GREETER = """
            variable "name" { default = "world" }
            resource "terraform_data" "greeting" { input = "hello ${var.name}" }
            output "greeting" { value = terraform_data.greeting.output }
            """;

    final Path root;
    final Path source;
    final Path state;
    private final Path program;

    CliFixture(Path root, String tool) {
        this.root = root;
        source = root.resolve("source");
        state = root.resolve("state/main.tfstate");
        program = script(
                "bin/" + tool,
                "echo \"$1\" >> '%s'\nexec '%s' \"$@\"".formatted(root.resolve("commands"), Needs.program(tool)));
    }

    static UnitRequest approving(UnitResult held) {
        return UnitRequest.apply(Approval.ofPlan(idOf(held)));
    }

    static String idOf(UnitResult result) {
        return result.plan().orElseThrow().id();
    }

    CliFixture write(String path, String text) {
        put(source.resolve(path), text);
        return this;
    }

    Path script(String path, String body) {
        Path file = put(root.resolve(path), "#!/bin/sh\n" + body + "\n");
        return unchecked(() -> Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------")));
    }

    CliEngine.Builder engine() {
        return engine("engine");
    }

    CliEngine.Builder engine(String directory) {
        return CliEngine.builder(root.resolve(directory)).binary(program.toString());
    }

    /** A unit of a new engine each time, as after a restart. */
    CliUnit.Builder unit() {
        return unit(engine().build());
    }

    CliUnit.Builder unit(CliEngine engine) {
        return engine.unit("main", Source.of(source)).backend(Backend.local(state));
    }

    /** The commands run since the last call, apart from asking for the version. */
    List<String> commands() {
        Path log = root.resolve("commands");
        List<String> commands = Files.exists(log) ? unchecked(() -> Files.readAllLines(log)) : List.of();
        put(log, "");
        return commands.stream().filter(command -> !command.equals("version")).toList();
    }

    List<String> resources() {
        return resourcesIn(state);
    }

    static List<String> resourcesIn(Path state) {
        Value document = Json.parse(unchecked(() -> Files.readAllBytes(state)));
        return document.get("resources").asList().stream()
                .map(resource -> resource.get("name").asString())
                .toList();
    }

    List<Path> files(String directory) {
        return unchecked(() -> {
            try (Stream<Path> paths = Files.walk(root.resolve(directory))) {
                return paths.filter(Files::isRegularFile).sorted().toList();
            }
        });
    }

    Path engineFile(String name) {
        return files("engine").stream()
                .filter(file -> file.endsWith(name))
                .findFirst()
                .orElseThrow();
    }

    static String read(Path file) {
        return unchecked(() -> Files.readString(file, StandardCharsets.ISO_8859_1));
    }

    static Path put(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for as long as the test's own timeout allows. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    private static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
