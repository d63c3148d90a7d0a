package dev.waybill.examples.bench.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Runs the programs that the benchmark needs, and fails if one does. */
final class Commands {
    private Commands() {}

    /** Git with no user or system configuration, as in Kratix's container. */
    static ProcessBuilder gitProcess(Path directory, String... arguments) {
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(directory.toFile());
        git.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        git.environment()
                .put("GIT_CONFIG_GLOBAL", directory.resolve("no-such-config").toString());
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        return git;
    }

    static String git(Path directory, String... arguments) {
        return run(gitProcess(directory, arguments).redirectErrorStream(true), 0);
    }

    static ProcessBuilder java(String classPath, Class<?> main, List<String> options, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    static String run(ProcessBuilder builder, int expectedStatus) {
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != expectedStatus) {
                throw new IllegalStateException(
                        builder.command() + " ended with " + process.exitValue() + ": " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static double millisFor(Runnable action) {
        long start = System.nanoTime();
        action.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
