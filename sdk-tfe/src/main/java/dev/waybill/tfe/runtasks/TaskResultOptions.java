package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.Options;
import java.util.Collection;

/** What a run task reports about a run. */
public final class TaskResultOptions extends Options {
    private TaskResultOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Gives the verdict, {@code PASSED} or {@code FAILED}, or {@code RUNNING} to ask for more time. */
        public Builder status(TaskResultStatus status) {
            return set("status", status);
        }

        /** Sums the result up for the run's page. */
        public Builder message(String message) {
            return set("message", message);
        }

        /** Links to the details. */
        public Builder url(String url) {
            return set("url", url);
        }

        /** Reports single findings. */
        public Builder outcomes(Collection<TaskOutcomeOptions> outcomes) {
            return embed("outcomes", "task-result-outcomes", outcomes);
        }

        /** Takes an immutable snapshot. */
        public TaskResultOptions build() {
            return new TaskResultOptions(this);
        }
    }
}
