package dev.waybill.testkit.internal.tfe.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Terraform binary, the processes started from it, and the folder in which they work. Thread-safe. */
public final class Terraform {
    private static final List<String> INHERITED =
            List.of("PATH", "HOME", "SystemRoot", "TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR");

    private final Path binary;
    private final Map<String, String> environment = new HashMap<>();
    private final Set<Process> running = new HashSet<>();
    private final String version;
    private @Nullable TempDirectory scratch;
    private boolean closed;

    public Terraform(Path binary, Map<String, String> given) {
        // Runs start in other directories. A bare name is left for the PATH to resolve.
        this.binary = binary.getParent() == null ? binary : binary.toAbsolutePath();
        INHERITED.stream()
                .filter(System.getenv()::containsKey)
                .forEach(name -> environment.put(name, System.getenv(name)));
        environment.putAll(Map.of("CHECKPOINT_DISABLE", "1", "TF_IN_AUTOMATION", "1", "TF_INPUT", "0"));
        environment.putAll(given);
        try {
            List<String> lines = new ArrayList<>();
            finish(start(Path.of(System.getProperty("java.io.tmpdir")), Map.of(), List.of("version")), lines::add);
            version = lines.stream()
                    .map(Pattern.compile("^\\w+ v(\\d\\S*)")::matcher)
                    .filter(Matcher::find)
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElseThrow(() -> new IOException("it printed no version"));
        } catch (IOException e) {
            throw new WaybillException(
                    "FakeTfe cannot run " + binary + ": " + e.getMessage() + ". Give the path of terraform or tofu.",
                    e);
        }
    }

    public String version() {
        return version;
    }

    synchronized Path newDirectory() throws IOException {
        checkOpen();
        if (scratch == null) {
            scratch = TempDirectory.create("fake-tfe-");
        }
        return Files.createTempDirectory(scratch.path(), "run-");
    }

    public synchronized Process start(Path directory, Map<String, String> variables, List<String> arguments)
            throws IOException {
        checkOpen();
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(binary.toString()), arguments.stream()).toList());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().putAll(variables);
        Process process =
                builder.directory(directory.toFile()).redirectErrorStream(true).start();
        running.add(process);
        process.getOutputStream().close();
        return process;
    }

    /** Passes on what the process prints and returns its exit code. */
    int finish(Process process, Consumer<String> output) throws IOException {
        try (BufferedReader reader = process.inputReader(UTF_8)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                output.accept(line);
            }
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The server is closing", e);
        } finally {
            kill(process);
            synchronized (this) {
                running.remove(process);
            }
        }
    }

    static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> providers = process.descendants().toList();
            process.toHandle().destroyForcibly();
            providers.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Kills every process and starts no more. */
    public synchronized void stop() {
        closed = true;
        running.forEach(Terraform::kill);
    }

    public synchronized void deleteFiles() {
        if (scratch != null) {
            scratch.close();
        }
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException("The server is closing");
        }
    }
}
