package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.Fingerprint;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.output.SecretOutputs;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.terraform.internal.process.Binaries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Terraform's commands for one request: their arguments and their results. */
final class Commands {
    private final Operation operation;
    private final UnitDescription settings;
    private final Processes processes;
    private final List<String> decodedSecrets = new ArrayList<>();
    private Binaries.@Nullable Tool tool;

    Commands(Operation operation, Processes processes) {
        this.operation = operation;
        this.settings = operation.unit();
        this.processes = processes;
    }

    /** Asks the program what it is in the module's directory, where a version manager's shim looks for its version file. */
    void chooseTool(Path module, String treeDigest) throws IOException {
        Binaries.VersionProbe probe =
                program -> processes.capture(program, module, List.of("version"), Map.of(), Commands::text);
        String surroundings = Fingerprint.of(treeDigest, settings.accessDigest());
        tool = operation.host().binaries().resolve(settings.name(), surroundings, settings.version(), probe);
    }

    Binaries.Tool tool() {
        return requireNonNull(tool, "no tool was chosen");
    }

    /** Treats as secret variables the parts of those that were given as JSON text. */
    void hide(List<String> secrets) {
        decodedSecrets.addAll(secrets);
        processes.hide(secrets);
    }

    PlanFile plan() throws IOException {
        processes.announce("Planning");
        Path file = operation.directory().scratch().resolve("tfplan");
        Files.deleteIfExists(file);
        List<String> arguments = locking("plan");
        arguments.addAll(List.of("-detailed-exitcode", "-out=" + file));
        if (operation.request().isDestroy()) {
            arguments.add("-destroy");
        }
        if (!settings.hooks().plansTakeLock()) {
            arguments.add("-lock=false");
        }
        settings.targets().forEach(target -> arguments.add("-target=" + target));
        int code =
                processes.run(tool().program(), arguments, Map.of(), line -> {}).code();
        Value document = json(List.of("show", "-json", file.toString()));
        if (document.find("errored").filter(Value::asBoolean).isPresent()) {
            throw disagreement("plan", "its plan is incomplete");
        }
        return new PlanFile(file, document, code == Processes.PLAN_HAS_CHANGES);
    }

    /** Returns the outputs if the apply printed them all, which it does unless one is sensitive or huge. */
    Optional<Outputs> apply(Plan plan, Path file) throws IOException {
        processes.announce(LocalUnit.APPLYING + plan.id());
        processes.enter("apply");
        List<String> arguments = locking("apply");
        arguments.add(file.toString());
        List<String> printed = new ArrayList<>();
        Processes.Outcome outcome = processes.run(tool().program(), arguments, Map.of(), line -> {
            if (line.startsWith("{") && line.contains("\"type\":\"outputs\"")) {
                printed.add(line);
            }
        });
        // These two may run on a server, whose log is passed on as plain text.
        if (!outcome.printedSummary() && !List.of(BackendBlock.CLOUD, "remote").contains(operation.backendType())) {
            throw disagreement("apply", "it never said that it had finished");
        }
        return printed.stream()
                .reduce((earlier, later) -> later)
                .flatMap(line -> Json.parse(line, "the output of apply -json").find("outputs"))
                .map(TerraformJson::outputs)
                .filter(outputs -> outputs.filter(Output::isSensitive).isEmpty())
                .map(outputs ->
                        guarded(outputs.filter(output -> !output.reveal().isNull())));
    }

    /** For a command that left no trace of the success that it claimed. */
    UnitException disagreement(String command, String evidence) {
        return new UnitException(
                tool().program().getFileName() + " " + command + " gave unit " + Text.quote(settings.name())
                        + " the exit code of a success, but " + evidence + ". If " + tool().program()
                        + " is a wrapper, have it pass on Terraform's output and exit code, and run the request again.");
    }

    /** Removes the lock only if it has this id. Consul would remove it for any id, so the id is compared first. */
    void forceUnlock(String id) throws IOException {
        try {
            // The quickest command that takes the lock and changes nothing.
            quietly(List.of("untaint", "-no-color", "-allow-missing", "waybill_lock_probe.none"));
        } catch (StateLockedException e) {
            if (!e.lock().id().equals(id)) {
                throw e;
            }
            quietly(List.of("force-unlock", "-no-color", "-force", id));
        }
    }

    Outputs outputs() throws IOException {
        return guarded(TerraformJson.outputs(json(List.of("output", "-json"))));
    }

    /** Marks as sensitive each output that repeats a secret variable, whatever the module declares. */
    Outputs guarded(Outputs outputs) {
        Masker secrets = new Masker(settings.secretVariables(operation.request().inputs())).with(decodedSecrets);
        return SecretOutputs.marked(outputs, secrets);
    }

    /** The module's state; blank if there is none. */
    String pullState() throws IOException {
        return pullState(operation.module(), Map.of());
    }

    /** The state that another directory's backend holds; blank if there is none. */
    String pullStateOf(Path otherModule, String workspace) throws IOException {
        Map<String, String> selection =
                Map.of("TF_WORKSPACE", workspace.equals(UnitDescription.DEFAULT_WORKSPACE) ? "" : workspace);
        processes.capture(
                tool().program(), otherModule, List.of("init", "-input=false", "-no-color"), selection, Commands::text);
        return pullState(otherModule, selection);
    }

    private String pullState(Path module, Map<String, String> extra) throws IOException {
        return processes.capture(
                tool().program(), module, List.of("state", "pull"), extra, output -> text(new PrintedDocument(output)));
    }

    /** Runs a command in the module, whose output no listener sees. */
    void quietly(List<String> arguments) throws IOException {
        processes.capture(tool().program(), operation.module(), arguments, Map.of(), Commands::text);
    }

    /** The first arguments of a command that takes the state's lock. */
    private List<String> locking(String command) {
        List<String> arguments = new ArrayList<>(List.of(command, "-input=false", "-json"));
        if (settings.parallelism() > 0) {
            arguments.add("-parallelism=" + settings.parallelism());
        }
        if (!settings.lockTimeout().isZero()) {
            arguments.add("-lock-timeout=" + GoDuration.format(settings.lockTimeout()));
        }
        return arguments;
    }

    private Value json(List<String> arguments) throws IOException {
        String origin = "the output of " + arguments.get(0) + " -json";
        return processes.capture(
                tool().program(),
                operation.module(),
                arguments,
                Map.of(),
                output -> Json.parse(new PrintedDocument(output), origin));
    }

    private static String text(InputStream output) throws IOException {
        return new String(output.readAllBytes(), UTF_8);
    }
}
