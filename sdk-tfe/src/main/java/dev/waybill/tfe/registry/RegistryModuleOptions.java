package dev.waybill.tfe.registry;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Map;

/**
 * The settings of a module to create or change.
 *
 * @since 0.2
 */
public final class RegistryModuleOptions extends Options {
    private RegistryModuleOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the name, which by default comes from the repository's. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets its main provider, such as {@code aws}. */
        public Builder provider(String provider) {
            return set("provider", provider);
        }

        /** Sets whether it is offered for no-code provisioning. */
        public Builder noCode(boolean enabled) {
            return set("no-code", enabled);
        }

        /** Sets the repository that its versions come from. */
        public Builder vcsRepo(ModuleRepoOptions vcsRepo) {
            return set("vcs-repo", vcsRepo);
        }

        /** Sets the first version of a module that follows a branch. */
        public Builder initialVersion(String initialVersion) {
            return set("initial-version", initialVersion);
        }

        /** Sets whether its tests run on each commit. */
        public Builder testsEnabled(boolean enabled) {
            return set("test-config.tests-enabled", enabled);
        }

        /** Sets where its tests run: remotely or on an agent. */
        public Builder testExecutionMode(ExecutionMode testExecutionMode) {
            return set("test-config.agent-execution-mode", testExecutionMode);
        }

        /** Sets the pool whose agents run its tests. */
        public Builder testAgentPoolId(String testAgentPoolId) {
            return set("test-config.agent-pool-id", testAgentPoolId);
        }

        /** Replaces all its tags. */
        public Builder tagBindings(Map<String, String> tags) {
            return relationship("tag-bindings", TagDocuments.bindings(tags));
        }

        /** Takes an immutable snapshot. */
        public RegistryModuleOptions build() {
            return new RegistryModuleOptions(this);
        }
    }
}
