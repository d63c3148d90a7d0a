package dev.waybill.tfe.nocode;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.util.Collection;

/**
 * A workspace to make from a no-code module, which needs a name.
 *
 * @since 0.2
 */
public final class NoCodeWorkspaceOptions extends Options {
    private NoCodeWorkspaceOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the name. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets what it is for. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets whether plans are applied without asking. */
        public Builder autoApply(boolean enabled) {
            return set("auto-apply", enabled);
        }

        /** Sets where its runs execute. */
        public Builder executionMode(ExecutionMode executionMode) {
            return set("execution-mode", executionMode);
        }

        /** Sets the pool, for the agent mode. */
        public Builder agentPoolId(String agentPoolId) {
            return set("agent-pool-id", agentPoolId);
        }

        /** Sets the version of Terraform. */
        public Builder terraformVersion(String terraformVersion) {
            return set("terraform-version", terraformVersion);
        }

        /** Sets the name of the application that creates it. */
        public Builder sourceName(String sourceName) {
            return set("source-name", sourceName);
        }

        /** Sets the page of that application. */
        public Builder sourceUrl(String sourceUrl) {
            return set("source-url", sourceUrl);
        }

        /** Sets the project. */
        public Builder projectId(String id) {
            return relate("project", "projects", id);
        }

        /** Gives values to the module's inputs. */
        public Builder variables(Collection<VariableOptions> variables) {
            return embed("vars", "vars", variables);
        }

        /** Takes an immutable snapshot. */
        public NoCodeWorkspaceOptions build() {
            return new NoCodeWorkspaceOptions(this);
        }
    }
}
