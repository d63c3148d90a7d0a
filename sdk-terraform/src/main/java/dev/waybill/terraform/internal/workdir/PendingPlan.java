package dev.waybill.terraform.internal.workdir;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.ResourceChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plan that a unit holds for approval: Terraform's own file, and a description of it with secrets masked. */
public final class PendingPlan {
    private final StoredDocument description;
    private final Path file;

    PendingPlan(StoredDocument description, Path file) {
        this.description = description;
        this.file = file;
    }

    /** Terraform's file. */
    public Path file() {
        return file;
    }

    /**
     * Replaces the pending plan, moving {@code planFile} into place.
     *
     * @param basis see {@link #hasBasis}
     */
    public void save(Plan plan, Path planFile, String inputs, String basis) throws IOException {
        description.delete();
        Disk.sync(planFile);
        Files.move(planFile, file, StandardCopyOption.REPLACE_EXISTING);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", plan.id());
        fields.put("inputs", inputs);
        fields.put("basis", basis);
        fields.put("fileSha256", Digests.sha256Hex(file));
        fields.put("destroy", plan.isDestroy());
        fields.put("initial", plan.isInitial());
        PlanSummary counts = plan.summary();
        fields.put("summary", List.of(counts.added(), counts.changed(), counts.destroyed(), counts.imported()));
        fields.put("changes", plan.changes().stream().map(PendingPlan::encode).toList());
        fields.put("drift", plan.drift().stream().map(PendingPlan::encode).toList());
        fields.put("outputChanges", plan.outputChanges());
        plan.json().ifPresent(json -> fields.put("json", json));
        description.write(fields);
    }

    /** Whether the plan was saved with this digest of all that it started from, and of what it does to which address. */
    public boolean hasBasis(String basis) throws IOException {
        return description.read().flatMap(saved -> saved.find("basis")).equals(Optional.of(Value.of(basis)));
    }

    /** The plan, whatever it was made from. */
    public Optional<Plan> read() throws IOException {
        return description.read().map(PendingPlan::decode);
    }

    /** The plan, if it was made from these inputs and its file is intact. Any other is void, and is discarded. */
    public Optional<Plan> madeFrom(String inputs) throws IOException {
        Optional<Value> saved = description.read();
        if (saved.isPresent()
                && saved.get().get("inputs").asString().equals(inputs)
                && Files.exists(file)
                && saved.get().get("fileSha256").asString().equals(Digests.sha256Hex(file))) {
            return saved.map(PendingPlan::decode);
        }
        discard();
        return Optional.empty();
    }

    public void discard() throws IOException {
        description.delete();
        Files.deleteIfExists(file);
    }

    private static Map<String, Object> encode(ResourceChange change) {
        return Map.of(
                "address", change.address(),
                "type", change.type(),
                "action", change.action(),
                "before", change.before(),
                "after", change.after());
    }

    private static Plan decode(Value saved) {
        List<Integer> counts =
                saved.get("summary").asList().stream().map(Value::asInt).toList();
        Plan.Builder plan = Plan.builder(saved.get("id").asString())
                .destroy(saved.get("destroy").asBoolean())
                .initial(saved.get("initial").asBoolean())
                .hasChanges(true)
                .summary(PlanSummary.of(counts.get(0), counts.get(1), counts.get(2))
                        .withImported(counts.get(3)));
        saved.get("changes").asList().forEach(change -> plan.change(decodeChange(change)));
        saved.get("drift").asList().forEach(change -> plan.drift(decodeChange(change)));
        saved.get("outputChanges")
                .asStringMap()
                .forEach((name, verb) -> plan.outputChange(name, ChangeAction.of(verb)));
        saved.find("json").ifPresent(plan::json);
        return plan.build();
    }

    private static ResourceChange decodeChange(Value change) {
        return ResourceChange.of(
                        change.get("address").asString(),
                        change.get("type").asString(),
                        ChangeAction.of(change.get("action").asString()))
                .withValues(
                        change.find("before").orElse(Value.NULL),
                        change.find("after").orElse(Value.NULL));
    }
}
