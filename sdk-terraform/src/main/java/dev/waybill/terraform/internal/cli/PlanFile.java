package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.internal.description.Fingerprint;
import dev.waybill.terraform.internal.output.TerraformJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A plan that Terraform has just written, together with what {@code show -json} says of it. */
final class PlanFile {
    private final Path path;
    private final Value document;
    private final boolean hasChanges;
    private final Optional<StateVersion> state;

    /** @param hasChanges what the exit code says, which a wrapper may have turned into 0 */
    PlanFile(Path path, Value document, boolean hasChanges) throws IOException {
        this.path = path;
        this.document = document;
        this.hasChanges = hasChanges || TerraformJson.hasChanges(document);
        this.state = stateVersionIn(path);
    }

    Path path() {
        return path;
    }

    /** What {@code show -json} printed, secrets included. */
    Value document() {
        return document;
    }

    /** The plan, identified by its inputs, the state that it starts from and its changes, with secrets masked. */
    Plan toPlan(String inputs, boolean destroy, Masker masker) {
        Object from = state.<Object>map(version -> List.of(version.lineage(), version.serial()))
                .orElseGet(() -> document.find("prior_state.values").orElse(Value.NULL));
        return TerraformJson.plan(document, Fingerprint.of(inputs, from), destroy, masker)
                .initial(startsFromNothing())
                .hasChanges(hasChanges)
                .build();
    }

    /**
     * A digest of the inputs, the state, what the refresh and the data sources found, and what is done to which address.
     * Two plans that agree in all this differ only in values such as the time.
     */
    String basis(String inputs, Plan plan) {
        return Fingerprint.of(
                inputs,
                state.map(StateVersion::toString).orElse(""),
                document.find("prior_state.values.root_module").orElse(Value.NULL),
                plan.changes().stream()
                        .map(change -> List.of(change.address(), change.action()))
                        .toList(),
                plan.outputChanges());
    }

    /** Whether the state tracks any resource, even one that the refresh found gone. */
    boolean stateHasResources() {
        return TerraformJson.startsWithResources(document);
    }

    /** The state that the plan starts from; empty if the plan is encrypted. */
    Optional<StateVersion> stateVersion() {
        return state;
    }

    /** The state's outputs. They are current only if the plan has no changes. */
    Outputs outputs() {
        return document.find("prior_state.values.outputs")
                .map(TerraformJson::outputs)
                .orElse(Outputs.empty())
                .filter(output -> !output.reveal().isNull());
    }

    private boolean startsFromNothing() {
        return !stateHasResources()
                && document.find("output_changes").map(Value::asMap).orElse(Map.of()).values().stream()
                        .noneMatch(change -> change.find("before").isPresent());
    }

    /** The JSON form leaves out the state's serial. Empty for a plan that OpenTofu encrypted, which is no archive. */
    private static Optional<StateVersion> stateVersionIn(Path plan) throws IOException {
        try (ZipFile archive = new ZipFile(plan.toFile())) {
            ZipEntry entry = archive.getEntry("tfstate");
            if (entry == null) {
                return Optional.empty();
            }
            return Optional.of(StateVersion.of(Json.parse(archive.getInputStream(entry), "the state in a plan")));
        } catch (ZipException notAnArchive) {
            return Optional.empty();
        }
    }
}
