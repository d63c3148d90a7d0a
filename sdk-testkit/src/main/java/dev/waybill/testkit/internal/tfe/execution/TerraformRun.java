package dev.waybill.testkit.internal.tfe.execution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.testkit.internal.tfe.model.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Really plans and applies one run, in a folder of its own that lasts from the plan to the run's end. */
public final class TerraformRun implements Execution {
    private static final int PLAN_HAS_CHANGES = 2;

    private final World world;
    private final Terraform terraform;
    private final Job job;
    private final Map<String, String> environment = new HashMap<>();

    /** Held by the thread that works in the folder, so that it is not deleted under a process. */
    private final Object working = new Object();

    private volatile @Nullable Path home;
    private volatile @Nullable Process process;
    private volatile boolean stopped;
    private @Nullable Value schemas;

    public TerraformRun(World world, Terraform terraform, Job job, Map<String, String> runEnvironment) {
        this.world = world;
        this.terraform = terraform;
        this.job = job;
        environment.putAll(runEnvironment);
        environment.putAll(job.environment());
    }

    @Override
    public void plan(byte[] state, Log log, Consumer<Planned> then) {
        log.begin(terraform.version());
        world.inBackground(() -> {
            Planned planned = attempt(log, () -> planIn(state, log)).orElse(Planned.FAILED);
            world.update(() -> then.accept(planned));
        });
    }

    @Override
    public void apply(Log log, BiConsumer<Boolean, byte[]> then) {
        log.begin(terraform.version());
        world.inBackground(() -> {
            Path folder = requireNonNull(home);
            boolean succeeded;
            byte[] state;
            synchronized (working) {
                succeeded = attempt(
                                log, () -> run(folder, log::line, List.of("apply", logFormat(), planFile(folder))) == 0)
                        .orElse(false);
                state = attempt(
                                log,
                                () -> Files.exists(stateFile(folder))
                                        ? Files.readAllBytes(stateFile(folder))
                                        : new byte[0])
                        .orElse(new byte[0]);
            }
            world.update(() -> then.accept(succeeded, state));
        });
    }

    /** Few clients ask, and large providers are slow to answer, so this starts afresh rather than delay every plan. */
    @Override
    public synchronized Value schemas() {
        if (schemas == null) {
            try {
                Path folder = terraform.newDirectory();
                try {
                    unpack(folder);
                    capture(folder, "init", "-no-color");
                    schemas = Json.parse(capture(folder, "providers", "schema", "-json"));
                } finally {
                    Disk.deleteTree(folder);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return schemas;
    }

    @Override
    public void stop(boolean force) {
        stopped = true;
        Process current = process;
        if (current != null && force) {
            Terraform.kill(current);
        } else if (current != null) {
            // Through the handle, so that the pipe stays open while Terraform saves its state.
            current.toHandle().destroy();
        }
        if (force) {
            world.inBackground(() -> {
                synchronized (working) {
                    Path folder = home;
                    if (folder != null) {
                        Disk.deleteTree(folder);
                    }
                }
            });
        }
    }

    private Planned planIn(byte[] state, Log log) throws IOException {
        if (stopped) {
            return Planned.FAILED;
        }
        Path folder = terraform.newDirectory();
        home = folder;
        unpack(folder);
        if (state.length > 0) {
            Files.write(stateFile(folder), state);
        }
        Path variables = folder.resolve("run.tfvars");
        Files.write(
                variables,
                job.variables().entrySet().stream()
                        .map(entry -> entry.getKey() + " = " + entry.getValue())
                        .toList());

        List<String> initOutput = new ArrayList<>();
        if (run(folder, initOutput::add, List.of("init", "-no-color")) != 0) {
            initOutput.forEach(log::line);
            return Planned.FAILED;
        }
        List<String> arguments = new ArrayList<>(List.of(
                "plan", logFormat(), "-detailed-exitcode", "-out=" + planFile(folder), "-var-file=" + variables));
        arguments.addAll(planOptions());
        int exit = run(folder, log::line, arguments);
        if (exit != 0 && exit != PLAN_HAS_CHANGES) {
            return Planned.FAILED;
        }
        return new Planned(Json.parse(capture(folder, "show", "-json", planFile(folder))), exit == PLAN_HAS_CHANGES);
    }

    private List<String> planOptions() {
        List<String> options = new ArrayList<>(List.of(
                "-destroy=" + job.isDestroy(),
                "-refresh=" + job.options().flag("refresh"),
                "-refresh-only=" + job.options().flag("refresh-only")));
        job.options().strings("target-addrs").forEach(address -> options.add("-target=" + address));
        job.options().strings("replace-addrs").forEach(address -> options.add("-replace=" + address));
        return options;
    }

    /** Like the real server, overrides whatever backend or cloud block the configuration has. */
    private void unpack(Path folder) throws IOException {
        job.archive().extractTo(folder.resolve("config"));
        if (!job.archive().hasRootModuleAt(job.workingDirectory())) {
            throw new IOException("No Terraform configuration files found in working directory");
        }
        Object backend = Map.of(
                "terraform",
                Map.of(
                        "backend",
                        Map.of("local", Map.of("path", stateFile(folder).toString()))));
        Disk.writeAtomically(
                root(folder).resolve("zzz_backend_override.tf.json"),
                Value.of(backend).toJson().getBytes(UTF_8));
    }

    private int run(Path folder, Consumer<String> output, List<String> arguments) throws IOException {
        Process started = terraform.start(root(folder), environment, arguments);
        process = started;
        if (stopped) {
            Terraform.kill(started);
        }
        return terraform.finish(started, output);
    }

    private String capture(Path folder, String... arguments) throws IOException {
        List<String> lines = new ArrayList<>();
        if (terraform.finish(terraform.start(root(folder), environment, List.of(arguments)), lines::add) != 0) {
            throw new IOException("terraform " + arguments[0] + " failed: " + String.join("\n", lines));
        }
        // Warnings and TF_LOG's lines share the stream.
        return lines.stream()
                .filter(line -> line.startsWith("{\"format_version\""))
                .findFirst()
                .orElse("");
    }

    private <T> Optional<T> attempt(Log log, Callable<T> work) {
        synchronized (working) {
            try {
                return Optional.of(work.call());
            } catch (Exception e) {
                log.error(
                        job.structuredLog(), world.timeline.instant(), Objects.toString(e.getMessage(), e.toString()));
                return Optional.empty();
            }
        }
    }

    private String logFormat() {
        return job.structuredLog() ? "-json" : "-no-color";
    }

    private Path root(Path folder) {
        return folder.resolve("config").resolve(job.workingDirectory());
    }

    private static Path stateFile(Path folder) {
        return folder.resolve("terraform.tfstate");
    }

    private static String planFile(Path folder) {
        return folder.resolve("run.tfplan").toString();
    }
}
