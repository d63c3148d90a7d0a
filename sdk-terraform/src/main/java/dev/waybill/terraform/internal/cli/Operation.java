package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** One call on a unit, while it holds the unit's directory. */
record Operation(
        Host host, UnitDescription unit, UnitRequest request, UnitDirectory directory, Supervisor.Watch watch) {
    /** The root module in the working copy. */
    Path module() {
        return directory.tree().resolve(unit.path());
    }

    /** The task that a step such as {@code plan} is in this request. */
    String task(String step) {
        return request.isDestroy() ? step + Hooks.OF_DESTROY : step;
    }

    /** The backend as Terraform resolved it, with its {@code type} and {@code config}; empty if there is none. */
    Optional<Value> backend() throws IOException {
        Path file = module().resolve(".terraform/terraform.tfstate");
        return Files.exists(file)
                ? Json.parse(Files.readAllBytes(file), file.toString()).find("backend")
                : Optional.empty();
    }

    /** The type of {@link #backend()}, which is {@code local} if there is none. */
    String backendType() throws IOException {
        return backend().map(backend -> backend.get("type").asString()).orElse("local");
    }
}
