package dev.waybill.tfe.teams;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Optional;

/** One team's access to one workspace. The single permissions are filled in for fixed roles too. */
public final class TeamAccess extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TeamAccess(ApiObject source) {
        super(source);
    }

    /** Returns the role. */
    public WorkspaceAccess access() {
        return choice("access", WorkspaceAccess::of);
    }

    /** Returns what the team may do with runs. */
    public Optional<RunsPermission> runs() {
        return optionalChoice("runs", RunsPermission::of);
    }

    /** Returns what the team may do with variables. */
    public Optional<VariablesPermission> variables() {
        return optionalChoice("variables", VariablesPermission::of);
    }

    /** Returns what the team may do with state. */
    public Optional<StateVersionsPermission> stateVersions() {
        return optionalChoice("state-versions", StateVersionsPermission::of);
    }

    /** Tells whether the team may download Sentinel mocks. */
    public Optional<SentinelMocksPermission> sentinelMocks() {
        return optionalChoice("sentinel-mocks", SentinelMocksPermission::of);
    }

    /** Tells whether the team may lock and unlock the workspace. */
    public boolean workspaceLocking() {
        return flag("workspace-locking");
    }

    /** Tells whether the team may attach and detach run tasks. */
    public boolean runTasks() {
        return flag("run-tasks");
    }

    /** Tells whether the team may override failed policies. */
    public boolean policyOverrides() {
        return flag("policy-overrides");
    }

    /** Returns the team. */
    public Related<Team> team() {
        return related("team", Team::new);
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }
}
