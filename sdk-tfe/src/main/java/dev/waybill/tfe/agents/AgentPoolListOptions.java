package dev.waybill.tfe.agents;

import dev.waybill.tfe.ListOptions;

/** Narrows and orders a listing of agent pools. */
public final class AgentPoolListOptions extends ListOptions {
    private AgentPoolListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those whose name contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps those that the workspace of this name may use. */
        public Builder allowedWorkspace(String allowedWorkspace) {
            return set("filter[allowed_workspaces][name]", allowedWorkspace);
        }

        /** Keeps those that the project of this name may use. */
        public Builder allowedProject(String allowedProject) {
            return set("filter[allowed_projects][name]", allowedProject);
        }

        /** Orders by {@code name} or {@code created-at}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Sends related objects along with each page. */
        public Builder include(AgentPoolInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public AgentPoolListOptions build() {
            return new AgentPoolListOptions(this);
        }
    }
}
