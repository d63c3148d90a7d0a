package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.internal.process.Binaries;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/**
 * What all the units of one engine share.
 *
 * @param environment what Terraform inherits from this process
 * @param clock by which a lock's age is told
 */
public record Host(
        Path directory,
        Map<String, String> environment,
        Binaries binaries,
        Optional<Path> setsid,
        Supervisor supervisor,
        boolean refusesLocalState,

        Clock clock) {

    public Path directoryOf(String unit) {
        return directoryOf(directory, unit);
    }

    public static Path directoryOf(Path engineDirectory, String unit) {
        return engineDirectory.resolve("units").resolve(UnitDirectory.fileNameOf(unit));
    }

    /** Leaves out the environment, which may hold credentials. */
    @Override
    public String toString() {
        return directory.toString();
    }
}
