package dev.waybill.terraform.internal.workdir;

import dev.waybill.core.Value;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.ResourceChange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored form of a {@link Plan}. */
public final class PlanJson {
    private PlanJson() {}

    /** The fields, in a map to which more may be added. */
    public static Map<String, Object> write(Plan plan) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", plan.id());
        fields.put("destroy", plan.isDestroy());
        fields.put("initial", plan.isInitial());
        PlanSummary counts = plan.summary();
        fields.put("summary", List.of(counts.added(), counts.changed(), counts.destroyed(), counts.imported()));
        fields.put("changes", plan.changes().stream().map(PlanJson::write).toList());
        fields.put("drift", plan.drift().stream().map(PlanJson::write).toList());
        fields.put("outputChanges", plan.outputChanges());
        plan.json().ifPresent(json -> fields.put("json", json));
        return fields;
    }

    /** Leaves it to the caller to say whether the plan has changes. */
    public static Plan.Builder read(Value saved) {
        List<Integer> counts =
                saved.get("summary").asList().stream().map(Value::asInt).toList();
        Plan.Builder plan = Plan.builder(saved.get("id").asString())
                .destroy(saved.get("destroy").asBoolean())
                .initial(saved.get("initial").asBoolean())
                .summary(PlanSummary.of(counts.get(0), counts.get(1), counts.get(2))
                        .withImported(counts.get(3)));
        saved.get("changes").asList().forEach(change -> plan.change(change(change)));
        saved.get("drift").asList().forEach(change -> plan.drift(change(change)));
        saved.get("outputChanges")
                .asStringMap()
                .forEach((name, verb) -> plan.outputChange(name, ChangeAction.of(verb)));
        saved.find("json").ifPresent(plan::json);
        return plan;
    }

    private static Map<String, Object> write(ResourceChange change) {
        return Map.of(
                "address", change.address(),
                "type", change.type(),
                "action", change.action(),
                "before", change.before(),
                "after", change.after());
    }

    private static ResourceChange change(Value change) {
        return ResourceChange.of(
                        change.get("address").asString(),
                        change.get("type").asString(),
                        ChangeAction.of(change.get("action").asString()))
                .withValues(
                        change.find("before").orElse(Value.NULL),
                        change.find("after").orElse(Value.NULL));
    }
}
