package dev.waybill.tfe.policies;

import dev.waybill.tfe.Options;
import dev.waybill.tfe.workspaces.VcsRepoOptions;
import java.util.Collection;

/**
 * The settings of a policy set to create or change. Creating needs a name. Its policies are single ones, a
 * repository's or uploaded, and never a mixture.
 *
 * @since 0.2
 */
public final class PolicySetOptions extends Options {
    private PolicySetOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the name, unique in the organization. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets what it is for. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets the language, which is Sentinel by default and cannot be changed later. */
        public Builder kind(PolicyKind kind) {
            return set("kind", kind);
        }

        /** Sets whether it applies to every workspace that is not excluded. */
        public Builder global(boolean enabled) {
            return set("global", enabled);
        }

        /** Sets whether a failed mandatory policy may be overridden. */
        public Builder overridable(boolean enabled) {
            return set("overridable", enabled);
        }

        /** Sets whether Sentinel runs as a policy evaluation, rather than as a policy check. */
        public Builder agentEnabled(boolean enabled) {
            return set("agent-enabled", enabled);
        }

        /** Sets the version of Sentinel or OPA. */
        public Builder policyToolVersion(String policyToolVersion) {
            return set("policy-tool-version", policyToolVersion);
        }

        /** Sets the folder of the repository that holds the policies. */
        public Builder policiesPath(String policiesPath) {
            return set("policies-path", policiesPath);
        }

        /** Sets the globs whose files, when they change, make a new version. */
        public Builder policyUpdatePatterns(Collection<String> value) {
            return set("policy-update-patterns", value);
        }

        /** Sets the repository that the policies come from. */
        public Builder vcsRepo(VcsRepoOptions vcsRepo) {
            return set("vcs-repo", vcsRepo);
        }

        /** Empties what {@link #vcsRepo} sets. */
        public Builder clearVcsRepo() {
            return clear("vcs-repo");
        }

        /** Sets its single policies. */
        public Builder policyIds(Collection<String> ids) {
            return relateAll("policies", "policies", ids);
        }

        /** Sets the workspaces that it applies to. */
        public Builder workspaceIds(Collection<String> ids) {
            return relateAll("workspaces", "workspaces", ids);
        }

        /** Sets the projects that it applies to. */
        public Builder projectIds(Collection<String> ids) {
            return relateAll("projects", "projects", ids);
        }

        /** Sets the workspaces that are exempt. */
        public Builder workspaceExclusionIds(Collection<String> ids) {
            return relateAll("workspace-exclusions", "workspaces", ids);
        }

        /** Sets the projects that are exempt. */
        public Builder projectExclusionIds(Collection<String> ids) {
            return relateAll("project-exclusions", "projects", ids);
        }

        /** Takes an immutable snapshot. */
        public PolicySetOptions build() {
            return new PolicySetOptions(this);
        }
    }
}
