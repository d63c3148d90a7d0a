package dev.waybill.tfe.variablesets;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.variables.VariableOptions;
import java.util.Collection;

/** The settings of a variable set to create or change. Creating needs a name. */
public final class VariableSetOptions extends Options {
    private VariableSetOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the set. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Says what the set is for. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /** Sets whether it applies to every workspace in the organization. */
        public Builder global(boolean enabled) {
            return set("global", enabled);
        }

        /** Sets whether its values win over those set on a workspace or a run. */
        public Builder priority(boolean enabled) {
            return set("priority", enabled);
        }

        /**
         * Makes a project the owner of a new set, which then cannot be global. The default owner is the organization.
         */
        public Builder parentProjectId(String id) {
            return relate("parent", "projects", id);
        }

        /** Attaches it to exactly these workspaces. */
        public Builder workspaceIds(Collection<String> ids) {
            return relateAll("workspaces", "workspaces", ids);
        }

        /** Attaches it to exactly these projects. */
        public Builder projectIds(Collection<String> ids) {
            return relateAll("projects", "projects", ids);
        }

        /** Attaches it to exactly these Stacks. */
        public Builder stackIds(Collection<String> ids) {
            return relateAll("stacks", "stacks", ids);
        }

        /** Creates these variables along with the set. */
        public Builder variables(Collection<VariableOptions> variables) {
            return embed("vars", "vars", variables);
        }

        /** Takes an immutable snapshot. */
        public VariableSetOptions build() {
            return new VariableSetOptions(this);
        }
    }
}
