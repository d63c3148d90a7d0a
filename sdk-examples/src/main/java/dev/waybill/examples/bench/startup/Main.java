package dev.waybill.examples.bench.startup;

import static dev.waybill.examples.bench.Samples.median;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.examples.bench.Program;
import dev.waybill.pipeline.DestinationSelector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times whole processes, taking turns so that each kind meets the same machine. */
public final class Main {
    private static final List<String> CORE_JARS = List.of("sdk-core", "snakeyaml", "jackson-core", "jspecify");

    /** On Java 17 only G1 can map the objects in the JDK's own archive. */
    private static final List<String> ARCHIVE_FLAGS = List.of(
            "-XX:SharedArchiveFile=pipeline.jsa", "-XX:TieredStopAtLevel=1", "-XX:+UseG1GC", "-XX:-UsePerfData");

    private static final String REQUEST = """
            apiVersion: example.syntasso.io/v1alpha1
            kind: S3
            metadata:
              creationTimestamp: "2031-04-05T06:07:08Z"
              generation: 1
              labels:
                kratix.io/promise-name: s3
              name: assets
              namespace: default
            spec:
              team: mobile
            status:
              message: Pending
            """;

    private final Path directory;
    private final String classPath;

    private Main(Path directory) throws IOException {
        this.directory = directory;
        this.classPath = new Program(List.of(Empty.class, ThreeLines.class, Resident.class), CORE_JARS)
                .inSeparateJars(directory);
    }

    public static void main(String[] args) throws Exception {
        try (TempDirectory scratch = TempDirectory.create("waybill-example-")) {
            new Main(scratch.path()).measure(List.of(args).contains("--smoke") ? 3 : 101);
        }
    }

    private void measure(int rounds) throws Exception {
        Files.writeString(directory.resolve("object.yaml"), REQUEST);
        run(ThreeLines.class, List.of("-XX:ArchiveClassesAtExit=pipeline.jsa", "-XX:+UseG1GC"));
        if (!DestinationSelector.readAll(directory.resolve("destination-selectors.yaml"))
                .equals(List.of(DestinationSelector.of(Map.of("workspace", "mobile"))))) {
            throw new IllegalStateException("The pipeline did not write its selector");
        }
        double[] empty = new double[rounds];
        double[] plain = new double[rounds];
        double[] archived = new double[rounds];
        for (int i = 0; i < rounds; i++) {
            empty[i] = millis(Empty.class, List.of());
            plain[i] = millis(ThreeLines.class, List.of());
            archived[i] = millis(ThreeLines.class, ARCHIVE_FLAGS);
        }
        System.out.printf("Pipeline start-up, median of %d processes%n", rounds);
        System.out.printf("  empty JVM                    %6.1f ms%n", median(empty));
        System.out.printf(
                "  pipeline, plain java         %6.1f ms  %.2fx%n", median(plain), median(plain) / median(empty));
        System.out.printf(
                "  pipeline, class data shared  %6.1f ms  %.2fx%n", median(archived), median(archived) / median(empty));
        if (Files.exists(Path.of("/proc/self/status"))) {
            double peak = 0;
            for (int i = 0; i < Math.min(rounds, 10); i++) {
                peak = Math.max(
                        peak, Long.parseLong(run(Resident.class, List.of()).strip()) / 1024.0);
            }
            System.out.printf("  peak resident, plain java    %6.1f MiB%n", peak);
        }
    }

    private double millis(Class<?> main, List<String> flags) throws Exception {
        long start = System.nanoTime();
        run(main, flags);
        return (System.nanoTime() - start) / 1e6;
    }

    private String run(Class<?> main, List<String> flags) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main.getName()));
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(main.getSimpleName() + " failed: " + output);
        }
        return output;
    }
}
