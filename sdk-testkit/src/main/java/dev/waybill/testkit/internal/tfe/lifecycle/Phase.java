package dev.waybill.testkit.internal.tfe.lifecycle;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Log;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The plan or the apply of a run. */
public final class Phase extends Resource {
    public final Log log = new Log();

    Phase(String type, String id) {
        super(type, id);
    }

    public boolean isOver() {
        return Set.of("finished", "errored", "canceled", "unreachable").contains(status());
    }

    public void start(String time) {
        set("status", "running").stamp("started", time);
    }

    public void end(String status, String time) {
        if (!isOver()) {
            status(status, time);
            log.end();
        }
    }

    /** Counts the resource changes of a plan's JSON. */
    public void count(Value plan) {
        List<Value> changes = Documents.list(plan, "resource_changes");
        Function<String, Long> count = action -> changes.stream()
                .filter(change -> change.get("change.actions").asStringList().contains(action))
                .count();
        set("resource-additions", count.apply("create"))
                .set("resource-changes", count.apply("update"))
                .set("resource-destructions", count.apply("delete"))
                .set(
                        "resource-imports",
                        changes.stream()
                                .filter(change -> change.has("change.importing"))
                                .count());
    }
}
