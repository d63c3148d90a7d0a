package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.tfe.teams.RunsPermission;
import dev.waybill.tfe.teams.SentinelMocksPermission;
import dev.waybill.tfe.teams.StateVersionsPermission;
import dev.waybill.tfe.teams.VariablesPermission;
import dev.waybill.tfe.teams.WorkspaceAccess;

/**
 * What one team may do in a {@link WorkspaceSpec}'s workspace. Immutable.
 *
 * <p>{@link WorkspaceAccess#CUSTOM} starts from reading runs and nothing else, and the {@code with} methods add to it.
 * On any other level they throw an {@link InvalidInputException}.
 */
public final class WorkspaceAccessSpec {
    private final Value fields;

    private WorkspaceAccessSpec(Value fields) {
        this.fields = fields;
    }

    /** Gives the team this level. */
    public static WorkspaceAccessSpec of(Ref team, WorkspaceAccess access) {
        return new WorkspaceAccessSpec(
                Value.emptyMap().with("team", team.toValue()).with("access", access));
    }

    /** A copy that may also plan or apply. */
    public WorkspaceAccessSpec withRuns(RunsPermission permission) {
        return custom("runs", permission);
    }

    /** A copy that may read or write variables. */
    public WorkspaceAccessSpec withVariables(VariablesPermission permission) {
        return custom("variables", permission);
    }

    /** A copy that may read outputs, or read or write whole states. */
    public WorkspaceAccessSpec withStateVersions(StateVersionsPermission permission) {
        return custom("stateVersions", permission);
    }

    /** A copy that may download Sentinel mocks, which hold plans in full. */
    public WorkspaceAccessSpec withSentinelMocks(SentinelMocksPermission permission) {
        return custom("sentinel", permission);
    }

    /** A copy that may attach and detach run tasks. */
    public WorkspaceAccessSpec withRunTasks(boolean allowed) {
        return custom("runTasks", allowed);
    }

    /** A copy that may lock and unlock the workspace. */
    public WorkspaceAccessSpec withLocking(boolean allowed) {
        return custom("workspaceLocking", allowed);
    }

    private WorkspaceAccessSpec custom(String permission, Object level) {
        String access = fields.get("access").asString();
        if (!access.equals(WorkspaceAccess.CUSTOM.value())) {
            throw new InvalidInputException(
                    "Team %s has the fixed level %s, which cannot take the permission %s. Use CUSTOM."
                            .formatted(fields.get("team"), access, permission));
        }
        return new WorkspaceAccessSpec(fields.with("custom." + permission, level));
    }

    Value toValue() {
        return fields;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
