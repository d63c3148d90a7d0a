package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's program in a JVM of its own, for settings that cannot change in a running one. */
final class ChildJvm {
    private ChildJvm() {}

    /** Returns all that the program printed, and fails unless it ends well. */
    static String run(Path scratch, List<String> options, Class<?> program, String... arguments)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile(scratch, "output", ".txt");
        Process child = start(output, options, program, arguments);
        try {
            int status = child.waitFor();
            String printed = Files.readString(output, ISO_8859_1);
            assertThat(status)
                    .withFailMessage("%s exited with %d:%n%s", program.getSimpleName(), status, endOf(printed))
                    .isZero();
            return printed;
        } finally {
            child.destroyForcibly();
        }
    }

    /** All that the program prints goes to the file. */
    static Process start(Path output, List<String> options, Class<?> program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    static String endOf(String printed) {
        return printed.substring(Math.max(0, printed.length() - 4000));
    }
}
