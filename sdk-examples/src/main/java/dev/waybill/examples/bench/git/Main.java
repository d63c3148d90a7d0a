package dev.waybill.examples.bench.git;

import dev.waybill.core.internal.TempDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares the Git state store with Kratix's sequence of git commands, on one loopback server. This JVM builds the
 * repositories and serves them; another, with a small heap, does the measuring.
 */
public final class Main {
    private Main() {}

    /**
     * Needs {@code git}. Takes {@code --smoke} for a tiny run whose figures mean nothing, {@code --only} and some
     * {@link Row}s, and {@code --seeds} and a directory that keeps the starting repositories for the next run.
     */
    public static void main(String[] args) throws IOException {
        List<String> options = List.of(args);
        Scale scale = Scale.of(options);
        try (TempDirectory scratch = TempDirectory.create("waybill-example-");
                GitServer server = new GitServer(scratch.path())) {
            int kept = options.indexOf("--seeds");
            Path seeds = kept < 0
                    ? scratch.path().resolve("seeds")
                    : Path.of(args[kept + 1]).toAbsolutePath();
            new Seeds(Files.createDirectories(seeds))
                    .provide(Row.chosen(options).stream()
                            .flatMap(row -> row.estates(scale).stream())
                            .toList());
            List<String> arguments =
                    new ArrayList<>(List.of(scratch.path().toString(), server.url(), seeds.toString()));
            arguments.addAll(options);
            Commands.run(
                    Commands.java(
                                    System.getProperty("java.class.path"),
                                    Measurements.class,
                                    List.of("-Xmx256m"),
                                    arguments.toArray(String[]::new))
                            .redirectOutput(ProcessBuilder.Redirect.INHERIT),
                    0);
        }
    }
}
