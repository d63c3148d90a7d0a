package dev.waybill.tfe.agents;

import dev.waybill.tfe.Options;
import java.util.Collection;

/** The settings of an agent pool to create or change. Creating needs a name. */
public final class AgentPoolOptions extends Options {
    private AgentPoolOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the pool: letters, digits, hyphens and underscores. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets whether any workspace may use it, as is the default, rather than only the allowed ones. */
        public Builder organizationScoped(boolean enabled) {
            return set("organization-scoped", enabled);
        }

        /** Allows exactly these workspaces. */
        public Builder allowedWorkspaceIds(Collection<String> ids) {
            return relateAll("allowed-workspaces", "workspaces", ids);
        }

        /** Allows the workspaces of exactly these projects. */
        public Builder allowedProjectIds(Collection<String> ids) {
            return relateAll("allowed-projects", "projects", ids);
        }

        /** Bars exactly these workspaces although their project is allowed. */
        public Builder excludedWorkspaceIds(Collection<String> ids) {
            return relateAll("excluded-workspaces", "workspaces", ids);
        }

        /** Takes an immutable snapshot. */
        public AgentPoolOptions build() {
            return new AgentPoolOptions(this);
        }
    }
}
