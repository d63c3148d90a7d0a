package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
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

    /** @param hasChanges Terraform's verdict, from its exit code */
    PlanFile(Path path, Value document, boolean hasChanges) throws IOException {
        this.path = path;
        this.document = document;
        this.hasChanges = hasChanges;
        this.state = stateVersionIn(path);
    }

    private record StateVersion(String lineage, long serial) {}

    Path path() {
        return path;
    }

    /** The plan, identified by its inputs, the state that it starts from and its changes, with secrets masked. */
    Plan toPlan(String inputs, boolean destroy, Masker masker) {
        Object from = state.<Object>map(version -> List.of(version.lineage(), version.serial()))
                .orElseGet(() -> document.find("prior_state.values").orElse(Value.NULL));
        Plan plain = TerraformJson.plan(document, Fingerprint.of(inputs, from), destroy)
                .build();
        Plan.Builder masked = Plan.builder(plain.id())
                .destroy(destroy)
                .initial(startsFromNothing())
                .summary(plain.summary())
                .hasChanges(hasChanges);
        // A rotated secret's old value is no longer among the inputs, but is still in the state.
        Masker withOld = masker.with(plain.changes().stream()
                .flatMap(change -> masker.replacedBySecrets(change.before(), change.after()))
                .toList());
        plain.changes().forEach(change -> masked.change(mask(change, withOld)));
        plain.drift().forEach(change -> masked.drift(mask(change, withOld)));
        plain.outputChanges().forEach(masked::outputChange);
        return masked.build();
    }

    /** Whether the state tracks any resource, even one that the refresh found gone. */
    boolean stateHasResources() {
        return TerraformJson.startsWithResources(document);
    }

    /** The serial of the state that the plan starts from; empty if the plan is encrypted. */
    Optional<Long> stateSerial() {
        return state.map(StateVersion::serial);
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

    private static ResourceChange mask(ResourceChange change, Masker masker) {
        // Only an instance key can come from a variable; the rest of an address is the module's own text.
        int key = change.address().indexOf('[');
        String address = key < 0
                ? change.address()
                : change.address().substring(0, key)
                        + masker.mask(change.address().substring(key));
        return ResourceChange.of(address, change.type(), change.action())
                .withValues(masker.mask(change.before()), masker.mask(change.after()));
    }

    /** The JSON form leaves out the state's serial. Empty for a plan that OpenTofu encrypted, which is no archive. */
    private static Optional<StateVersion> stateVersionIn(Path plan) throws IOException {
        try (ZipFile archive = new ZipFile(plan.toFile())) {
            ZipEntry entry = archive.getEntry("tfstate");
            if (entry == null) {
                return Optional.empty();
            }
            Value state = Json.parse(archive.getInputStream(entry), "the state in a plan");
            return Optional.of(new StateVersion(
                    state.get("lineage").asString(), state.get("serial").asLong()));
        } catch (ZipException notAnArchive) {
            return Optional.empty();
        }
    }
}
