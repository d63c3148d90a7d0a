package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A run task attached to one workspace. */
public final class WorkspaceRunTask extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public WorkspaceRunTask(ApiObject source) {
        super(source);
    }

    /** Returns what a failure does to the run. */
    public TaskEnforcementLevel enforcementLevel() {
        return choice("enforcement-level", TaskEnforcementLevel::of);
    }

    /** Returns the stages at which the task is called, even from a server that knows only one for each task. */
    public List<Stage> stages() {
        List<Stage> stages = choices("stages", Stage::of);
        return stages.isEmpty() ? optionalChoice("stage", Stage::of).stream().toList() : stages;
    }

    /** Returns when it was attached. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the run task. */
    public Related<RunTask> task() {
        return related("task", RunTask::new);
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }
}
