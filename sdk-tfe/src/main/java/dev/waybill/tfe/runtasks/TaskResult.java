package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** What one task said about one run. */
public final class TaskResult extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TaskResult(ApiObject source) {
        super(source);
    }

    /** Returns the verdict, or the progress towards one. */
    public TaskResultStatus status() {
        return choice("status", TaskResultStatus::of);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code passed-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns the task's summary. */
    public Optional<String> message() {
        return optionalText("message");
    }

    /** Returns where the task shows its details. */
    public Optional<String> url() {
        return optionalText("url");
    }

    /** Returns the point in the run. */
    public Optional<Stage> stage() {
        return optionalChoice("stage", Stage::of);
    }

    /** Tells whether the run is plan-only. */
    public boolean isSpeculative() {
        return flag("is-speculative");
    }

    /** Returns the id of the run task. */
    public String taskId() {
        return text("task-id");
    }

    /** Returns the name that the task had at the time. */
    public String taskName() {
        return text("task-name");
    }

    /** Returns the address that was called. */
    public Optional<String> taskUrl() {
        return optionalText("task-url");
    }

    /** Returns the id of the attachment; empty for a global task. */
    public Optional<String> workspaceTaskId() {
        return optionalText("workspace-task-id");
    }

    /** Returns what a failure does to the run. */
    public Optional<TaskEnforcementLevel> enforcementLevel() {
        return optionalChoice("workspace-task-enforcement-level", TaskEnforcementLevel::of);
    }

    /** Returns the id of the pool that forwarded the request. */
    public Optional<String> agentPoolId() {
        return optionalText("agent-pool-id");
    }

    /** Returns how many findings the task reported. */
    public Optional<Integer> outcomeCount() {
        return optionalInteger("task-result-outcomes-count");
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Instant updatedAt() {
        return time("updated-at");
    }

    /** Returns the stage. */
    public Related<TaskStage> taskStage() {
        return related("task-stage", TaskStage::new);
    }
}
