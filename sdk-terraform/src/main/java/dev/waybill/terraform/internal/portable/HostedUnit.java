package dev.waybill.terraform.internal.portable;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Programs;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.cli.AbortedApplyException;
import dev.waybill.terraform.internal.cli.Host;
import dev.waybill.terraform.internal.cli.LocalUnit;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.module.ModuleCheckout;
import dev.waybill.terraform.internal.process.Binaries;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import dev.waybill.terraform.internal.workdir.UnitMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A unit on a machine of its own, whose whole environment it inherits. What it remembers is brought in before the run and
 * taken away after it, which also works while the JVM shuts down.
 */
public final class HostedUnit {
    private final LocalUnit local;
    private final UnitMemory memory;

    /** The directory must have the same path on every machine, since a held plan may name files by it. */
    public HostedUnit(
            UnitDescription unit,
            Source source,
            Path directory,
            Map<String, String> environment,
            Duration gracePeriod) {
        String searchPath = environment.getOrDefault("PATH", "");
        Clock clock = Clock.systemUTC();
        Host host = new Host(
                directory,
                ChildEnvironment.inherit(environment, List.of("*")),
                new Binaries(Binaries.USUAL, Map.of(), searchPath),
                Programs.find("setsid", searchPath),
                new Supervisor(clock, gracePeriod),
                true,
                clock);
        local = new LocalUnit(host, unit, source);
        memory = new UnitMemory(host.directoryOf(unit.name()));
    }

    /** Fills an empty directory with the source to send, judged as a local run would. Returns the revision. */
    public static String checkOut(UnitDescription unit, Source source, Path directory) {
        return ModuleCheckout.of(
                source, directory, unit.path(), unit.variableFiles().toArray(String[]::new));
    }

    /** Calls {@code beforeApply} before Terraform can change anything, which it prevents by interrupting its thread. */
    public UnitResult run(UnitRequest request, Runnable beforeApply) {
        return local.run(request.withListener(event -> {
            if (event.kind().equals(ProgressEvent.Kind.STATUS)
                    && event.message().startsWith(LocalUnit.APPLYING)) {
                beforeApply.run();
            }
            request.listener().accept(event);
        }));
    }

    /** Whether Terraform was killed, or crashed, while it applied, and so may have made what the state lacks. */
    public static boolean wasAborted(UnitResult result) {
        return result.failure().filter(AbortedApplyException.class::isInstance).isPresent();
    }

    public Outputs outputs() {
        return local.outputs();
    }

    public void forceUnlock(String lockId) {
        local.forceUnlock(lockId);
    }

    /** Where the unit's resources were last seen, and what else is known of that state. It may hold credentials. */
    public Optional<Value> stateLocation() throws IOException {
        return memory.exportStateRecords();
    }

    public void importStateLocation(Value location) {
        memory.importStateRecords(location);
    }

    /** See {@link UnitMemory#exportHeldPlan}. */
    public Optional<Plan> exportHeldPlan(Path target) throws IOException {
        return memory.exportHeldPlan(local.unit().path(), target);
    }

    public void importHeldPlan(Path exported) throws IOException {
        memory.importHeldPlan(exported);
    }

    /** A state that Terraform could not write to its backend. */
    public Optional<Path> unsavedState() {
        return memory.unsavedState();
    }

    /** The same, from a run in an engine on this machine, before the unit was sent elsewhere. */
    public static Optional<Path> unsavedStateIn(Path engineDirectory, String unit) {
        return Optional.of(Host.directoryOf(engineDirectory, unit).resolve(UnitDirectory.UNSAVED_STATE))
                .filter(Files::exists);
    }
}
