package dev.waybill.tfe.teams;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.projects.Project;
import java.util.Optional;

/**
 * One team's access to one project and all its workspaces. The single permissions are filled in for fixed roles too.
 */
public final class TeamProjectAccess extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TeamProjectAccess(ApiObject source) {
        super(source);
    }

    /** Returns the role. */
    public ProjectAccess access() {
        return choice("access", ProjectAccess::of);
    }

    /** Returns what the team may do to the project itself. */
    public Optional<ProjectSettingsPermission> projectSettings() {
        return optionalChoice("project-access.settings", ProjectSettingsPermission::of);
    }

    /** Returns what the team may do with other teams' access. */
    public Optional<ProjectTeamsPermission> projectTeams() {
        return optionalChoice("project-access.teams", ProjectTeamsPermission::of);
    }

    /** Returns what the team may do with the project's variable sets. */
    public Optional<VariablesPermission> projectVariableSets() {
        return optionalChoice("project-access.variable-sets", VariablesPermission::of);
    }

    /** Returns what the team may do with runs. */
    public Optional<RunsPermission> runs() {
        return optionalChoice("workspace-access.runs", RunsPermission::of);
    }

    /** Returns what the team may do with workspace variables. */
    public Optional<VariablesPermission> variables() {
        return optionalChoice("workspace-access.variables", VariablesPermission::of);
    }

    /** Returns what the team may do with state. */
    public Optional<StateVersionsPermission> stateVersions() {
        return optionalChoice("workspace-access.state-versions", StateVersionsPermission::of);
    }

    /** Tells whether the team may download Sentinel mocks. */
    public Optional<SentinelMocksPermission> sentinelMocks() {
        return optionalChoice("workspace-access.sentinel-mocks", SentinelMocksPermission::of);
    }

    /** Tells whether the team may create workspaces in the project. */
    public boolean createWorkspaces() {
        return flag("workspace-access.create");
    }

    /** Tells whether the team may move workspaces in and out. */
    public boolean moveWorkspaces() {
        return flag("workspace-access.move");
    }

    /** Tells whether the team may delete workspaces. */
    public boolean deleteWorkspaces() {
        return flag("workspace-access.delete");
    }

    /** Tells whether the team may lock and unlock workspaces. */
    public boolean workspaceLocking() {
        return flag("workspace-access.locking");
    }

    /** Tells whether the team may attach and detach run tasks. */
    public boolean runTasks() {
        return flag("workspace-access.run-tasks");
    }

    /** Tells whether the team may override failed policies. */
    public boolean policyOverrides() {
        return flag("workspace-access.policy-overrides");
    }

    /** Returns the team. */
    public Related<Team> team() {
        return related("team", Team::new);
    }

    /** Returns the project. */
    public Related<Project> project() {
        return related("project", Project::new);
    }
}
