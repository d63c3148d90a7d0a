package dev.waybill.tfe.runtasks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One finding that a task reported. */
public final class TaskResultOutcome extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TaskResultOutcome(ApiObject source) {
        super(source);
    }

    /** Returns the task's own id for the finding. */
    public String outcomeId() {
        return text("outcome-id");
    }

    /** Returns a one-line summary. */
    public String description() {
        return text("description");
    }

    /** Returns where the task shows more. */
    public Optional<String> url() {
        return optionalText("url");
    }

    /** Returns the tags, each a {@code label} with a {@code value} that lists labels and levels. */
    public List<Value> tags() {
        return views("tags", Function.identity());
    }

    /** Returns when it was reported. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the result that it belongs to. */
    public Related<TaskResult> taskResult() {
        return related("task-result", TaskResult::new);
    }
}
