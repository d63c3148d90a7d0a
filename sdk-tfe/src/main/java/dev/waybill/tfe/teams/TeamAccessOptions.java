package dev.waybill.tfe.teams;

import dev.waybill.tfe.Options;

/** A team's access to a workspace. Single permissions are accepted only with {@link WorkspaceAccess#CUSTOM}. */
public final class TeamAccessOptions extends Options {
    private TeamAccessOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Gives a fixed role. */
    public static TeamAccessOptions of(WorkspaceAccess access) {
        return builder().access(access).build();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Sets the role. */
        public Builder access(WorkspaceAccess access) {
            return set("access", access);
        }

        /** Sets what the team may do with runs. */
        public Builder runs(RunsPermission runs) {
            return set("runs", runs);
        }

        /** Sets what the team may do with variables. */
        public Builder variables(VariablesPermission variables) {
            return set("variables", variables);
        }

        /** Sets what the team may do with state. */
        public Builder stateVersions(StateVersionsPermission stateVersions) {
            return set("state-versions", stateVersions);
        }

        /** Sets whether the team may download Sentinel mocks. */
        public Builder sentinelMocks(SentinelMocksPermission sentinelMocks) {
            return set("sentinel-mocks", sentinelMocks);
        }

        /** Sets whether the team may lock and unlock the workspace. */
        public Builder workspaceLocking(boolean enabled) {
            return set("workspace-locking", enabled);
        }

        /** Sets whether the team may attach and detach run tasks. */
        public Builder runTasks(boolean enabled) {
            return set("run-tasks", enabled);
        }

        /** Sets whether the team may override failed policies. */
        public Builder policyOverrides(boolean enabled) {
            return set("policy-overrides", enabled);
        }

        /** Takes an immutable snapshot. */
        public TeamAccessOptions build() {
            return new TeamAccessOptions(this);
        }
    }
}
