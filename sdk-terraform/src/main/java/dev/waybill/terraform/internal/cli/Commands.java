package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.terraform.internal.process.Binaries;
import dev.waybill.terraform.internal.workdir.ProviderCache;
import java.io.IOException;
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
    private Binaries.@Nullable Tool tool;

    Commands(Operation operation, Processes processes) {
        this.operation = operation;
        this.settings = operation.unit();
        this.processes = processes;
    }

    Binaries.Tool tool() throws IOException {
        if (tool == null) {
            Path scratch = operation.directory().scratch();
            Binaries.VersionProbe probe = program -> processes.capture(program, scratch, List.of("version"), Map.of());
            tool = operation.host().binaries().resolve(settings.version(), probe);
        }
        return tool;
    }

    /** Initialises the module with the shared providers, and selects its workspace. */
    void init(Optional<Path> backendConfig) throws IOException {
        processes.announce("Initialising");
        List<String> arguments = new ArrayList<>(List.of("init", "-input=false", "-no-color"));
        backendConfig.ifPresent(file -> arguments.add("-backend-config=" + file));
        if (settings.upgrade()) {
            arguments.add("-upgrade");
        }
        ProviderCache providers = new ProviderCache(operation.host().directory().resolve("providers"));
        Path links = operation.directory().providerLinks();
        try {
            processes.run(tool().program(), arguments, providers.lend(links));
            providers.collect(links);
        } catch (UnitException e) {
            // A lock file made on another platform can vouch for a provider's archive, but not for an unpacked copy.
            if (!KnownError.WRONG_CHECKSUMS.isIn(e)) {
                throw e;
            }
            processes.run(tool().program(), arguments, Map.of());
        }
        if (!settings.isInDefaultWorkspace() && !settings.backend().isCloud()) {
            quietly(List.of("workspace", "select", "-or-create", settings.workspace()));
        }
    }

    PlanFile plan() throws IOException {
        processes.announce("Planning");
        Path file = operation.directory().scratch().resolve("tfplan");
        List<String> arguments = locking("plan");
        arguments.addAll(List.of("-detailed-exitcode", "-out=" + file));
        if (operation.request().isDestroy()) {
            arguments.add("-destroy");
        }
        settings.targets().forEach(target -> arguments.add("-target=" + target));
        int code = processes.run(tool().program(), arguments, Map.of());
        return new PlanFile(file, json(List.of("show", "-json", file.toString())), code == Processes.PLAN_HAS_CHANGES);
    }

    /** Returns the outputs if the apply printed them all, which it does unless one is sensitive. */
    Optional<Outputs> apply(Plan plan, Path file) throws IOException {
        processes.announce("Applying " + plan.id());
        List<String> arguments = locking("apply");
        arguments.add(file.toString());
        return processes
                .runAndFind(tool().program(), arguments, "\"type\":\"outputs\"")
                .flatMap(line -> Json.parse(line, "the output of apply -json").find("outputs"))
                .map(TerraformJson::outputs)
                .filter(outputs -> outputs.filter(Output::isSensitive).isEmpty())
                .map(outputs ->
                        guarded(outputs.filter(output -> !output.reveal().isNull())));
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
        Masker secrets = new Masker(settings.secretVariables(operation.request().inputs()));
        List<Output> guarded = new ArrayList<>();
        for (Output output : outputs) {
            Output hidden = Output.sensitive(output.name(), output.reveal());
            guarded.add(
                    secrets.isRevealedBy(output.reveal())
                            ? output.type().map(hidden::withType).orElse(hidden)
                            : output);
        }
        return Outputs.of(guarded);
    }

    /** The module's state; blank if there is none. */
    String pullState() throws IOException {
        return documentIn(quietly(List.of("state", "pull")));
    }

    /** The state that another directory's backend holds; blank if there is none. */
    String pullStateOf(Path otherModule, String workspace) throws IOException {
        Map<String, String> selection =
                Map.of("TF_WORKSPACE", workspace.equals(UnitDescription.DEFAULT_WORKSPACE) ? "" : workspace);
        processes.capture(tool().program(), otherModule, List.of("init", "-input=false", "-no-color"), selection);
        return documentIn(processes.capture(tool().program(), otherModule, List.of("state", "pull"), selection));
    }

    /** Runs a command in the module and returns its output, which no listener sees. */
    String quietly(List<String> arguments) throws IOException {
        return processes.capture(tool().program(), operation.module(), arguments, Map.of());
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
        return Json.parse(documentIn(quietly(arguments)), "the output of " + arguments.get(0) + " -json");
    }

    /** A warning about the CLI configuration comes first on the same stream. Empty if there is nothing else. */
    private static String documentIn(String output) {
        int start = ("\n" + output).indexOf("\n{");
        return start < 0 ? "" : output.substring(start);
    }
}
