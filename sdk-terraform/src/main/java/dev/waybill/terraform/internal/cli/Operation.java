package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import java.nio.file.Path;

/** One call on a unit, while it holds the unit's directory. */
record Operation(
        Host host, UnitDescription unit, UnitRequest request, UnitDirectory directory, Supervisor.Watch watch) {
    /** The root module in the working copy. */
    Path module() {
        return directory.tree().resolve(unit.path());
    }
}
