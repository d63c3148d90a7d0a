package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.Options;
import java.util.Collection;

/** How a run task applies to a workspace. Attaching needs an enforcement level. */
public final class WorkspaceRunTaskOptions extends Options {
    private WorkspaceRunTaskOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Sets what a failure does to the run. */
        public Builder enforcementLevel(TaskEnforcementLevel enforcementLevel) {
            return set("enforcement-level", enforcementLevel);
        }

        /** Sets the stages at which the task is called. The default is after the plan. */
        public Builder stages(Collection<Stage> stages) {
            return set("stages", stages);
        }

        /** Sets a single stage, for Terraform Enterprise releases that do not know {@link #stages}. */
        public Builder stage(Stage stage) {
            return set("stage", stage);
        }

        /** Takes an immutable snapshot. */
        public WorkspaceRunTaskOptions build() {
            return new WorkspaceRunTaskOptions(this);
        }
    }
}
