package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A plan for the status. It has names and no values, as more people can read a status than a state. */
final class PlanText {
    private static final int MOST_LINES = 200;

    private PlanText() {}

    static String of(Plan plan) {
        List<String> lines = Stream.concat(
                        plan.changes().stream().map(PlanText::line),
                        plan.outputChanges().entrySet().stream()
                                .map(output -> output.getValue() + " output " + output.getKey()))
                .toList();
        StringJoiner text = new StringJoiner("\n").add(plan.toString());
        if (!plan.hasChanges()) {
            text.add("Terraform would change nothing, but the postapply script would run.");
        }
        lines.stream().limit(MOST_LINES).forEach(text::add);
        if (lines.size() > MOST_LINES) {
            text.add("and " + (lines.size() - MOST_LINES) + " more");
        }
        return text.toString();
    }

    private static String line(ResourceChange change) {
        if (!change.before().isMap() || !change.after().isMap()) {
            return change.toString();
        }
        Map<String, Value> before = change.before().asMap();
        List<String> attributes = change.after().asMap().entrySet().stream()
                .filter(attribute -> !attribute.getValue().equals(before.get(attribute.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        return attributes.isEmpty() ? change.toString() : change + " (" + String.join(", ", attributes) + ")";
    }
}
