package dev.waybill.terraform.internal.workdir;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/** The plan that a unit holds for approval: Terraform's own file, and a description of it with secrets masked. */
public final class PendingPlan {
    /** Marks a plan that is held only for the sake of a script. */
    private static final String UNCHANGED = "unchanged";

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
        Map<String, Object> fields = PlanJson.write(plan);
        fields.put("inputs", inputs);
        fields.put("basis", basis);
        if (!plan.hasChanges()) {
            fields.put(UNCHANGED, true);
        }
        fields.put("fileSha256", Digests.sha256Hex(file));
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

    private static Plan decode(Value saved) {
        return PlanJson.read(saved).hasChanges(!saved.has(UNCHANGED)).build();
    }
}
