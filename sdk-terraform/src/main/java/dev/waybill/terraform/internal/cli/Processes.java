package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.output.UiStream;
import dev.waybill.terraform.internal.process.ChildProcess;
import dev.waybill.terraform.internal.process.ChildText;
import dev.waybill.terraform.internal.process.OutputFile;
import dev.waybill.terraform.internal.process.Supervisor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts one request's child processes: their environment, their progress, and their failures as exceptions. */
final class Processes {
    private static final Logger LOG = LoggerFactory.getLogger("dev.waybill.terraform.CliUnit");
    static final int PLAN_HAS_CHANGES = 2;
    private static final int LINES_KEPT_FOR_A_CRASH = 20;

    private final Operation operation;
    private final UnitDescription settings;

    private final Map<String, String> environment;
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();
    private Masker masker;
    private String step = "plan";

    Processes(Operation operation) throws IOException {
        this.operation = operation;
        settings = operation.unit();
        settings.targets().forEach(target -> ChildText.requireIntact(target, "The target " + Text.quote(target)));
        ChildText.requireIntact(settings.workspace(), "The workspace " + Text.quote(settings.workspace()));
        environment = new HashMap<>(operation.host().environment());
        environment.putAll(texts(settings.environment()));
        if (settings.cliConfig().isPresent()) {
            Path file = operation.directory().scratch().resolve("cli.tfrc");
            Files.writeString(file, settings.cliConfig().get().reveal(), UTF_8);
            environment.put("TF_CLI_CONFIG_FILE", file.toString());
        }
        GitLogins.provide(settings.hooks().gitLogins(), operation.directory().scratch(), environment);

        List<String> secrets = settings.secrets(operation.request().inputs());
        ChildEnvironment.credentialsIn(environment).forEach(secrets::add);
        settings.hooks().taskEnvironment().values().stream()
                .map(Processes::texts)
                .flatMap(ChildEnvironment::credentialsIn)
                .forEach(secrets::add);
        masker = new Masker(secrets);
    }

    private static Map<String, String> texts(Inputs variables) {
        return Value.of(UnitDescription.revealed(variables)).asStringMap();
    }

    /** Gives later commands the environment of {@code init}, {@code plan} or {@code apply}. It starts as the plan's. */
    void enter(String next) {
        step = next;
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    Masker masker() {
        return masker;
    }

    void hide(List<String> secrets) {
        masker = masker.with(secrets);
    }

    /** Whether the environment names the workspace. A cloud block has no default one to start in, and may name none. */
    void nameWorkspace(boolean named) {
        environment.remove("TF_WORKSPACE");
        if (named && !settings.isInDefaultWorkspace()) {
            environment.put("TF_WORKSPACE", settings.workspace());
        }
    }

    List<Diagnostic> warnings() {
        return List.copyOf(warnings);
    }

    void announce(String phase) {
        report(ProgressEvent.of(ProgressEvent.Kind.STATUS, phase));
    }

    static String describe(Supervisor.Stop stop, UnitRequest request) {
        return switch (stop) {
            case INTERRUPTED -> "was interrupted";
            case DEADLINE -> "reached its timeout of " + GoDuration.format(request.timeout());
            case ENGINE_CLOSED -> "was stopped because the engine closed";
            case JVM_SHUTDOWN -> "was stopped because the JVM is shutting down";
        };
    }

    /** How a command whose output is progress ended. */
    record Outcome(int code, boolean printedSummary) {}

    /** Takes what a command printed. */
    interface OutputReader<T> {
        T read(InputStream output) throws IOException;
    }

    /** Runs a command whose output is progress, and shows each line to {@code lines}. Failure throws {@link UnitException}. */
    Outcome run(Path program, List<String> arguments, Map<String, String> extra, Consumer<String> lines)
            throws IOException {
        UiStream progress = new UiStream(masker::mask, this::report);
        try (OutputFile out = OutputFile.ofLines(operation.directory().scratch(), lines.andThen(progress::accept))) {
            // A wrapper may hide the exit code. Terraform carries on after an error in the CLI configuration, which
            // it prints on the other stream.
            int code = execute(
                    terraform(program, operation.module(), arguments, extra),
                    out,
                    progress,
                    errors -> hasError(progress.diagnostics()));
            return new Outcome(code, progress.summary().isPresent());
        }
    }

    /** Runs a command and reads its output, which no listener sees. */
    <T> T capture(Path program, Path module, List<String> arguments, Map<String, String> extra, OutputReader<T> reader)
            throws IOException {
        try (OutputFile out = OutputFile.whole(operation.directory().scratch())) {
            execute(
                    terraform(program, module, arguments, extra),
                    out,
                    UiStream.of(""),
                    errors -> hasError(errors) && out.isEmpty());
            return reader.read(out.content());
        }
    }

    /** Runs the script of a step in the module. Its exit code alone says whether it failed. */
    void runScript(String scripted, List<String> line, Map<String, String> extra) throws IOException {
        UiStream progress = new UiStream(masker::mask, this::report);
        Command script =
                new Command(operation.task(scripted) + " script", line, operation.module(), with(scripted, extra), "");
        try (OutputFile out = OutputFile.ofLines(operation.directory().scratch(), progress::accept)) {
            execute(script, out, progress, errors -> false);
        }
    }

    /** @param name what a failure calls it */
    private record Command(
            String name, List<String> line, Path directory, Map<String, String> variables, String verb) {}

    private Command terraform(Path program, Path module, List<String> arguments, Map<String, String> extra) {
        List<String> line = new ArrayList<>(List.of(program.toString()));
        line.addAll(arguments);
        String verb = arguments.get(0);
        return new Command(program.getFileName() + " " + verb, line, module, with(step, extra), verb);
    }

    private Map<String, String> with(String ofStep, Map<String, String> extra) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(
                texts(settings.hooks().taskEnvironment().getOrDefault(operation.task(ofStep), Inputs.empty())));
        variables.putAll(extra);
        return variables;
    }

    /** @param hasFailed given the diagnostics on standard error, whether the command failed whatever its exit code */
    private int execute(Command command, OutputFile stdout, UiStream out, Predicate<List<Diagnostic>> hasFailed)
            throws IOException {
        List<String> line = new ArrayList<>();
        // In a session of its own, Terraform does not get a terminal's Ctrl-C on top of our signal.
        operation.host().setsid().ifPresent(setsid -> line.add(setsid.toString()));
        line.addAll(command.line());
        ProcessBuilder builder =
                new ProcessBuilder(line).directory(command.directory().toFile());
        ChildText.setEnvironment(builder, command.variables());
        LOG.debug("{}: {}", settings.name(), line);

        Deque<String> lastErrors = new ArrayDeque<>();
        UiStream err = new UiStream(masker::mask, event -> {
            lastErrors.add(event.message());
            if (lastErrors.size() > LINES_KEPT_FOR_A_CRASH) {
                lastErrors.remove();
            }
            report(event);
        });
        ChildProcess.Exit exit;
        try (OutputFile stderr = OutputFile.ofLines(operation.directory().scratch(), err::accept)) {
            List<String> arguments = command.line().subList(1, command.line().size());
            exit = ChildProcess.run(
                    builder, arguments, operation.watch(), operation.directory()::noteChild, stdout, stderr);
        }
        out.finish();
        err.finish();

        List<Diagnostic> diagnostics = new ArrayList<>(out.diagnostics());
        diagnostics.addAll(err.diagnostics());
        boolean planned = command.verb().equals("plan") && exit.code() == PLAN_HAS_CHANGES;
        if (exit.stop().isEmpty() && (exit.code() == 0 || planned) && !hasFailed.test(err.diagnostics())) {
            diagnostics.stream().filter(found -> !found.isError()).forEach(warnings::add);
            return exit.code();
        }
        UnitException failure = failure(command.name(), exit, diagnostics, lastErrors);
        // When Terraform itself gives up, it saves the state and exits with 1.
        boolean aborted = command.verb().equals("apply") && (exit.killed() || exit.code() > 1);
        throw aborted ? new AbortedApplyException(String.valueOf(failure.getMessage()), diagnostics) : failure;
    }

    private static boolean hasError(List<Diagnostic> diagnostics) {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    private UnitException failure(
            String command, ChildProcess.Exit exit, List<Diagnostic> diagnostics, Deque<String> lastErrors) {
        String unit = Text.quote(settings.name());
        if (exit.stop().isPresent()) {
            String outcome = exit.killed()
                    ? " Terraform outlasted the grace period and was killed, so check the state and its lock."
                    : " Whatever had been applied is in the state; run the request again to carry on.";
            return new UnitException(
                    "Unit " + unit + " " + describe(exit.stop().get(), operation.request()) + " at " + command + "."
                            + outcome,
                    diagnostics,
                    null);
        }
        Optional<StateLockedException> locked = LockFailures.find(
                "unit " + unit, diagnostics, operation.host().clock().instant());
        if (locked.isPresent()) {
            return locked.get();
        }
        String printed =
                hasError(diagnostics) ? "" : " with exit code " + exit.code() + ":\n" + String.join("\n", lastErrors);
        return new UnitException(command + " failed for unit " + unit + printed, diagnostics, null);
    }

    private void report(ProgressEvent event) {
        try {
            operation.request().listener().accept(event);
        } catch (RuntimeException e) {
            LOG.warn("The progress listener of {} failed; Terraform carries on", settings.name(), e);
        }
    }
}
