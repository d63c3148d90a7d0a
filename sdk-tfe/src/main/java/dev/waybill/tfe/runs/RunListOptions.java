package dev.waybill.tfe.runs;

import dev.waybill.tfe.ListOptions;

/** Narrows a list of runs. Different filters must all match. */
public final class RunListOptions extends ListOptions {
    private RunListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps the runs that have any of these statuses. */
        public Builder status(RunStatus... status) {
            return set("filter[status]", status);
        }

        /** Keeps the runs of any of these kinds. A workspace lists plan-only runs only if they are named here. */
        public Builder operation(RunOperation... operation) {
            return set("filter[operation]", operation);
        }

        /** Keeps the runs that any of these started. */
        public Builder source(RunSource... source) {
            return set("filter[source]", source);
        }

        /** Keeps the runs in one group: {@code non_final}, {@code final} or {@code discardable}. */
        public Builder statusGroup(String statusGroup) {
            return set("filter[status_group]", statusGroup);
        }

        /** Keeps the runs of one year, such as {@code 2025}. An organization lists the last twelve months otherwise. */
        public Builder timeframe(String timeframe) {
            return set("filter[timeframe]", timeframe);
        }

        /** Keeps the runs on any of these agent pools. */
        public Builder agentPoolNames(String... agentPoolNames) {
            return set("filter[agent_pool_names]", agentPoolNames);
        }

        /** Keeps the runs of any of these workspaces, in an organization's list. */
        public Builder workspaceNames(String... workspaceNames) {
            return set("filter[workspace_names]", workspaceNames);
        }

        /** Keeps the runs of this version control user. */
        public Builder user(String user) {
            return set("search[user]", user);
        }

        /** Keeps the runs of this commit. */
        public Builder commit(String commit) {
            return set("search[commit]", commit);
        }

        /** Keeps the runs whose id, message, commit or user matches. */
        public Builder search(String search) {
            return set("search[basic]", search);
        }

        /** Sends related objects along with each page. */
        public Builder include(RunInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public RunListOptions build() {
            return new RunListOptions(this);
        }
    }
}
