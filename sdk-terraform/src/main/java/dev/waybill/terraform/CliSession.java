package dev.waybill.terraform;

import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.cli.Supervisor;
import dev.waybill.terraform.internal.cli.UnitDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** One call on a {@link CliUnit}, from taking the unit's directory to leaving no secret behind in it. */
record CliSession(
        CliSettings settings,
        UnitRequest request,
        UnitDirectory directory,
        CliProcesses processes,
        CliCommands commands,
        CliWorkingCopy workingCopy) {

    /** What the call does once it has the directory. */
    interface Work<T> {
        T doIn(CliSession session) throws IOException;
    }

    static <T> T call(CliEngine engine, CliSettings settings, UnitRequest request, Work<T> work) {
        String unit = Text.quote(settings.name());
        try (Supervisor.Watch watch = engine.supervisor().watch(request.timeout());
                UnitDirectory directory = UnitDirectory.acquire(
                                engine.directoryOf(settings.name()), engine.heldDirectories(), watch)
                        .orElseThrow(() -> new UnitException(
                                "Unit " + unit + " was still busy with another request" + " when this one "
                                        + CliProcesses.describe(watch.stop().orElseThrow(), request) + "."))) {
            CliProcesses processes = new CliProcesses(engine, settings, request, directory, watch);
            CliCommands commands = new CliCommands(engine, settings, request, directory, processes);
            try (CliWorkingCopy copy = new CliWorkingCopy(engine, settings, request.inputs(), directory, commands)) {
                return work.doIn(new CliSession(settings, request, directory, processes, commands, copy));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new UnitException(
                    "Unit " + unit + " could not work in " + engine.directoryOf(settings.name()) + ": " + e
                            + ". Check that the directory is writable and its disk not full.",
                    List.of(),
                    e);
        }
    }
}
