package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A described unit, run on this machine. Each call takes the unit's directory, and leaves no secret behind in it. */
public record LocalUnit(Host host, UnitDescription unit, Source source) implements Unit {
    /** Starts the status that a listener gets last before Terraform may change anything. */
    public static final String APPLYING = "Applying ";

    /** What a call does once it has the directory. */
    private interface Work<T> {
        T doIn(Session session) throws IOException;
    }

    @Override
    public UnitResult run(UnitRequest request) {
        Work<UnitResult> work = session -> new PlanAndApply(session).run();
        try {
            return call(request, work);
        } catch (StateLockedException e) {
            forceUnlock(unit.lockToForce().filter(e.lock().id()::equals).orElseThrow(() -> e));
            return call(request, work);
        }
    }

    @Override
    public Outputs outputs() {
        return call(UnitRequest.plan(), session -> {
            session.workingCopy().prepareForState();
            return new StateGuard(session).outputs();
        });
    }

    public Optional<Plan> pendingPlan() {
        return call(
                UnitRequest.plan(),
                session -> session.operation().directory().pendingPlan().read());
    }

    public void forceUnlock(String lockId) {
        String id = UnitDescription.argument(lockId, "lock id");
        call(UnitRequest.plan(), session -> {
            session.workingCopy().prepareForState();
            session.commands().forceUnlock(id);
            return id;
        });
    }

    public void forget() {
        call(UnitRequest.plan(), session -> {
            session.workingCopy().close();
            session.operation().directory().clear();
            return unit.name();
        });
    }

    private <T> T call(UnitRequest request, Work<T> work) {
        String name = Text.quote(unit.name());
        Path root = host.directoryOf(unit.name());
        try (Supervisor.Watch watch = host.supervisor().watch(request.timeout());
                UnitDirectory directory = UnitDirectory.acquire(root, watch)
                        .orElseThrow(() ->
                                new UnitException("Unit " + name + " was still busy with another request when this one "
                                        + Processes.describe(watch.stop().orElseThrow(), request) + "."))) {
            Operation operation = new Operation(host, unit, request, directory, watch);
            Processes processes = new Processes(operation);
            Commands commands = new Commands(operation, processes);
            try (WorkingCopy copy =
                    new WorkingCopy(operation, source, commands, new Init(operation, processes, commands))) {
                return work.doIn(new Session(operation, processes, commands, copy));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new UnitException(
                    "Unit " + name + " could not work in " + root + ": " + e
                            + ". Check that the directory is writable and its disk not full.",
                    List.of(),
                    e);
        }
    }
}
