package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.tfe.runtasks.Stage;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;

/** One of the organization's run tasks, as attached to a {@link WorkspaceSpec}. Immutable. */
public final class RunTaskSpec {
    private final Value fields;

    private RunTaskSpec(Value fields) {
        this.fields = fields;
    }

    /** The task, advisory and after the plan. */
    public static RunTaskSpec of(Ref task) {
        return new RunTaskSpec(task.toValue());
    }

    /** A copy that says whether the task's failure stops the run. */
    public RunTaskSpec withEnforcement(TaskEnforcementLevel level) {
        return new RunTaskSpec(fields.with("enforcementLevel", level));
    }

    /** A copy that runs at another stage. */
    public RunTaskSpec withStage(Stage stage) {
        return new RunTaskSpec(fields.with("stage", stage));
    }

    Value toValue() {
        return fields;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
