package dev.waybill.tfe.projects;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Map;

/** The settings of a project to create or change. Creating needs a name. */
public final class ProjectOptions extends Options {
    private ProjectOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the project: 3 to 40 letters, digits, hyphens, underscores and inner spaces. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Says what the project is for, in at most 256 characters. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /**
         * Destroys the resources of its workspaces after they have been inactive this long, such as {@code 14d} or
         * {@code 8h}.
         */
        public Builder autoDestroyActivityDuration(String autoDestroyActivityDuration) {
            return set("auto-destroy-activity-duration", autoDestroyActivityDuration);
        }

        /** Stops destroying the resources of inactive workspaces. */
        public Builder clearAutoDestroyActivityDuration() {
            return clear("auto-destroy-activity-duration");
        }

        /** Sets where its workspaces' runs execute by default. Agent mode needs a default pool too. */
        public Builder defaultExecutionMode(ExecutionMode defaultExecutionMode) {
            return set("default-execution-mode", defaultExecutionMode);
        }

        /** Sets the pool used when the default execution mode is agent. */
        public Builder defaultAgentPoolId(String defaultAgentPoolId) {
            return set("default-agent-pool-id", defaultAgentPoolId);
        }

        /** Leaves the project without a default pool. */
        public Builder clearDefaultAgentPoolId() {
            return clear("default-agent-pool-id");
        }

        /** Sets where its Stacks execute by default: remotely or on agents. */
        public Builder stacksDefaultExecutionMode(ExecutionMode stacksDefaultExecutionMode) {
            return set("stacks-default-execution-mode", stacksDefaultExecutionMode);
        }

        /** Sets the pool that its Stacks use by default. */
        public Builder stacksDefaultAgentPoolId(String id) {
            return relate("stacks-default-agent-pool", "agent-pools", id);
        }

        /** Leaves its Stacks without a default pool. */
        public Builder clearStacksDefaultAgentPoolId() {
            return unrelate("stacks-default-agent-pool");
        }

        /** Sets whether the default execution mode is its own; false inherits the organization's again. */
        public Builder overwriteExecutionMode(boolean enabled) {
            return set("setting-overwrites.default-execution-mode", enabled);
        }

        /** Sets whether the default pool is its own; false inherits the organization's again. */
        public Builder overwriteAgentPool(boolean enabled) {
            return set("setting-overwrites.default-agent-pool", enabled);
        }

        /** Sets whether the Stacks execution mode is its own; false inherits again. */
        public Builder overwriteStacksExecutionMode(boolean enabled) {
            return set("setting-overwrites.stacks-default-execution-mode", enabled);
        }

        /** Sets whether the Stacks pool is its own; false inherits again. */
        public Builder overwriteStacksAgentPool(boolean enabled) {
            return set("setting-overwrites.stacks-default-agent-pool", enabled);
        }

        /** Replaces the project's tags, which its workspaces inherit; an empty map removes them all. */
        public Builder tagBindings(Map<String, String> tags) {
            return relationship("tag-bindings", TagDocuments.bindings(tags));
        }

        /** Takes an immutable snapshot. */
        public ProjectOptions build() {
            return new ProjectOptions(this);
        }
    }
}
