package dev.waybill.tfe.teams;

import dev.waybill.tfe.Options;

/** A team's access to a project. Single permissions are accepted only with {@link ProjectAccess#CUSTOM}. */
public final class TeamProjectAccessOptions extends Options {
    private TeamProjectAccessOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Gives a fixed role. */
    public static TeamProjectAccessOptions of(ProjectAccess access) {
        return builder().access(access).build();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Sets the role. */
        public Builder access(ProjectAccess access) {
            return set("access", access);
        }

        /** Sets what the team may do to the project itself. */
        public Builder projectSettings(ProjectSettingsPermission projectSettings) {
            return set("project-access.settings", projectSettings);
        }

        /** Sets what the team may do with other teams' access. */
        public Builder projectTeams(ProjectTeamsPermission projectTeams) {
            return set("project-access.teams", projectTeams);
        }

        /** Sets what the team may do with the project's variable sets. */
        public Builder projectVariableSets(VariablesPermission projectVariableSets) {
            return set("project-access.variable-sets", projectVariableSets);
        }

        /** Sets what the team may do with runs. */
        public Builder runs(RunsPermission runs) {
            return set("workspace-access.runs", runs);
        }

        /** Sets what the team may do with workspace variables. */
        public Builder variables(VariablesPermission variables) {
            return set("workspace-access.variables", variables);
        }

        /** Sets what the team may do with state. */
        public Builder stateVersions(StateVersionsPermission stateVersions) {
            return set("workspace-access.state-versions", stateVersions);
        }

        /** Sets whether the team may download Sentinel mocks. */
        public Builder sentinelMocks(SentinelMocksPermission sentinelMocks) {
            return set("workspace-access.sentinel-mocks", sentinelMocks);
        }

        /** Sets whether the team may create workspaces in the project. */
        public Builder createWorkspaces(boolean enabled) {
            return set("workspace-access.create", enabled);
        }

        /** Sets whether the team may move workspaces in and out. */
        public Builder moveWorkspaces(boolean enabled) {
            return set("workspace-access.move", enabled);
        }

        /** Sets whether the team may delete workspaces. */
        public Builder deleteWorkspaces(boolean enabled) {
            return set("workspace-access.delete", enabled);
        }

        /** Sets whether the team may lock and unlock workspaces. */
        public Builder workspaceLocking(boolean enabled) {
            return set("workspace-access.locking", enabled);
        }

        /** Sets whether the team may attach and detach run tasks. */
        public Builder runTasks(boolean enabled) {
            return set("workspace-access.run-tasks", enabled);
        }

        /** Sets whether the team may override failed policies. */
        public Builder policyOverrides(boolean enabled) {
            return set("workspace-access.policy-overrides", enabled);
        }

        /** Takes an immutable snapshot. */
        public TeamProjectAccessOptions build() {
            return new TeamProjectAccessOptions(this);
        }
    }
}
