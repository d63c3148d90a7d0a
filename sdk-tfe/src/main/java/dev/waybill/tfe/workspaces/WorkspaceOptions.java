package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;

/** The settings of a workspace to create or update. Creating needs a name. */
public final class WorkspaceOptions extends Options {
    private WorkspaceOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the workspace, with letters, digits, {@code -} and {@code _}. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets the text shown under the name. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /** Puts the workspace in a project. A new one goes in the default project otherwise. */
        public Builder projectId(String id) {
            return relate("project", "projects", id);
        }

        /** Chooses where runs execute. Agent mode needs {@link #agentPoolId}, and the others forbid it. */
        public Builder executionMode(ExecutionMode executionMode) {
            return set("execution-mode", executionMode);
        }

        /** Chooses the pool for agent mode. */
        public Builder agentPoolId(String agentPoolId) {
            return set("agent-pool-id", agentPoolId);
        }

        /** Drops the pool, when leaving agent mode. */
        public Builder clearAgentPoolId() {
            return clear("agent-pool-id");
        }

        /** With false, goes back to the execution mode of the project or organization. */
        public Builder overwriteExecutionMode(boolean enabled) {
            return set("setting-overwrites.execution-mode", enabled);
        }

        /** With false, goes back to the agent pool of the project or organization. */
        public Builder overwriteAgentPool(boolean enabled) {
            return set("setting-overwrites.agent-pool", enabled);
        }

        /** Sets an exact version, or a constraint such as {@code ~> 1.9.0}. The default is the newest. */
        public Builder terraformVersion(String terraformVersion) {
            return set("terraform-version", terraformVersion);
        }

        /** Runs Terraform in this folder of the configuration. */
        public Builder workingDirectory(String workingDirectory) {
            return set("working-directory", workingDirectory);
        }

        /** Runs Terraform at the root again. */
        public Builder clearWorkingDirectory() {
            return clear("working-directory");
        }

        /** Applies successful plans with no confirmation. Off by default. */
        public Builder autoApply(boolean enabled) {
            return set("auto-apply", enabled);
        }

        /** Applies with no confirmation the runs that a run trigger queued. Off by default. */
        public Builder autoApplyRunTrigger(boolean enabled) {
            return set("auto-apply-run-trigger", enabled);
        }

        /** Allows destroy runs. On by default. */
        public Builder allowDestroyPlan(boolean enabled) {
            return set("allow-destroy-plan", enabled);
        }

        /** Checks periodically for drift. Off by default. */
        public Builder assessmentsEnabled(boolean enabled) {
            return set("assessments-enabled", enabled);
        }

        /** Has the server destroy the infrastructure at this time. */
        public Builder autoDestroyAt(Instant autoDestroyAt) {
            return set("auto-destroy-at", autoDestroyAt);
        }

        /** Cancels a scheduled destroy. */
        public Builder clearAutoDestroyAt() {
            return clear("auto-destroy-at");
        }

        /**
         * Has the server destroy the infrastructure after this long with no activity: up to four digits, then {@code d}
         * or {@code h}.
         */
        public Builder autoDestroyActivityDuration(String autoDestroyActivityDuration) {
            return set("auto-destroy-activity-duration", autoDestroyActivityDuration);
        }

        /** Stops destroying after idleness. */
        public Builder clearAutoDestroyActivityDuration() {
            return clear("auto-destroy-activity-duration");
        }

        /** Takes the idle time from the project. */
        public Builder inheritsProjectAutoDestroy(boolean enabled) {
            return set("inherits-project-auto-destroy", enabled);
        }

        /** Connects a repository, or changes the given fields of the connection. */
        public Builder vcsRepo(VcsRepoOptions vcsRepo) {
            return set("vcs-repo", vcsRepo);
        }

        /** Disconnects the repository. */
        public Builder clearVcsRepo() {
            return clear("vcs-repo");
        }

        /** Starts a run only for pushes that change a matching path. On by default. */
        public Builder fileTriggersEnabled(boolean enabled) {
            return set("file-triggers-enabled", enabled);
        }

        /** Replaces the folders whose changes start a run, besides the working directory. */
        public Builder triggerPrefixes(Collection<String> triggerPrefixes) {
            return set("trigger-prefixes", triggerPrefixes);
        }

        /** Replaces the globs whose changes start a run. Only one of prefixes and patterns may be non-empty. */
        public Builder triggerPatterns(Collection<String> triggerPatterns) {
            return set("trigger-patterns", triggerPatterns);
        }

        /** Lets pushes start runs before the first has been queued by hand. Off by default. */
        public Builder queueAllRuns(boolean enabled) {
            return set("queue-all-runs", enabled);
        }

        /** Plans pull requests. On by default. */
        public Builder speculativeEnabled(boolean enabled) {
            return set("speculative-enabled", enabled);
        }

        /** Makes logs lines of JSON and not plain text. */
        public Builder structuredRunOutputEnabled(boolean enabled) {
            return set("structured-run-output-enabled", enabled);
        }

        /** Lets every workspace of the organization read the outputs. */
        public Builder globalRemoteState(boolean enabled) {
            return set("global-remote-state", enabled);
        }

        /** Lets every workspace of the project read the outputs. */
        public Builder projectRemoteState(boolean enabled) {
            return set("project-remote-state", enabled);
        }

        /** Encrypts state and plans with the organization's own key, which cannot be undone. */
        public Builder hyokEnabled(boolean enabled) {
            return set("hyok-enabled", enabled);
        }

        /** Introduces the creating application by name. Only on creation. */
        public Builder sourceName(String sourceName) {
            return set("source-name", sourceName);
        }

        /** Links to the creating application. Only on creation. */
        public Builder sourceUrl(String sourceUrl) {
            return set("source-url", sourceUrl);
        }

        /** Replaces the workspace's own tags with values; an empty map removes them all. */
        public Builder tagBindings(Map<String, String> tags) {
            return relationship("tag-bindings", TagDocuments.bindings(tags));
        }

        /** Gives a new workspace flat tags. Only on creation. */
        public Builder tagNames(Collection<String> names) {
            return relationship("tags", TagDocuments.names(names));
        }

        /** Takes an immutable snapshot. */
        public WorkspaceOptions build() {
            return new WorkspaceOptions(this);
        }
    }
}
