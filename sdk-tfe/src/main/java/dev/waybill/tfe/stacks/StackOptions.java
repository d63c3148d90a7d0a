package dev.waybill.tfe.stacks;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.workspaces.VcsRepoOptions;
import java.util.Collection;

/**
 * The settings of a stack to create or change. Creating needs a name.
 *
 * @since 0.2
 */
public final class StackOptions extends Options {
    private StackOptions(Builder builder) {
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

        /** Sets the repository that its configuration comes from. */
        public Builder vcsRepo(VcsRepoOptions vcsRepo) {
            return set("vcs-repo", vcsRepo);
        }

        /** Empties what {@link #vcsRepo} sets. */
        public Builder clearVcsRepo() {
            return clear("vcs-repo");
        }

        /** Sets the folder that holds its configuration. */
        public Builder workingDirectory(String workingDirectory) {
            return set("working-directory", workingDirectory);
        }

        /** Sets the globs whose files, when they change, make a new configuration. */
        public Builder triggerPatterns(Collection<String> triggerPatterns) {
            return set("trigger-patterns", triggerPatterns);
        }

        /** Sets whether pull requests are planned. */
        public Builder speculativeEnabled(boolean enabled) {
            return set("speculative-enabled", enabled);
        }

        /** Sets the pool whose agents run it. */
        public Builder agentPoolId(String id) {
            return relate("agent-pool", "agent-pools", id);
        }

        /** Takes an immutable snapshot. */
        public StackOptions build() {
            return new StackOptions(this);
        }
    }
}
