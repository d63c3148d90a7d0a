package dev.waybill.tfe.sync.internal.project;

import static dev.waybill.tfe.sync.internal.reading.SpecFields.level;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.ProjectSettingsPermission;
import dev.waybill.tfe.teams.ProjectTeamsPermission;
import dev.waybill.tfe.teams.RunsPermission;
import dev.waybill.tfe.teams.SentinelMocksPermission;
import dev.waybill.tfe.teams.StateVersionsPermission;
import dev.waybill.tfe.teams.TeamProjectAccessOptions;
import dev.waybill.tfe.teams.VariablesPermission;
import java.util.Optional;

/** One entry of a project's team access, with the attributes that the API takes for it. */
record ProjectGrant(Ref team, TeamProjectAccessOptions access) {
    private static final String CUSTOM = "custom";

    /** From a builder, {@code custom} has the API's own attributes. */
    static ProjectGrant read(Fields entry, boolean manifest) {
        String role = role(entry);
        if (manifest && role.equals(CUSTOM) && !entry.has(CUSTOM)) {
            entry.problem(CUSTOM, "is required when access is custom");
        }
        TeamProjectAccessOptions.Builder access =
                TeamProjectAccessOptions.builder().access(ProjectAccess.of(role));
        if (manifest) {
            entry.object(CUSTOM).ifPresent(custom -> readPermissions(custom, access));
        } else {
            entry.value(CUSTOM).ifPresent(permissions -> permissions.asMap().forEach(access::attribute));
        }
        return new ProjectGrant(SpecFields.requiredRef(entry, "team", RefKind.TEAM), access.build());
    }

    private static String role(Fields entry) {
        SpecFields.require(entry, "access");
        Optional<String> role = SpecFields.oneOf(entry, "access", "read", "write", "maintain", "admin", CUSTOM);
        if (entry.has(CUSTOM) && role.filter(fixed -> !fixed.equals(CUSTOM)).isPresent()) {
            entry.problem(CUSTOM, "is allowed only when access is custom");
        }
        return role.orElse("");
    }

    private static void readPermissions(Fields custom, TeamProjectAccessOptions.Builder access) {
        access.projectSettings(ProjectSettingsPermission.of(level(custom, "projectAccess", "read", "update", "delete")))
                .projectTeams(ProjectTeamsPermission.of(level(custom, "teamManagement", "none", "read", "manage")))
                .runs(RunsPermission.of(level(custom, "runs", "read", "plan", "apply")))
                .sentinelMocks(SentinelMocksPermission.of(level(custom, "sentinelMocks", "none", "read")))
                .stateVersions(StateVersionsPermission.of(
                        level(custom, "stateVersions", "none", "read-outputs", "read", "write")))
                .variables(VariablesPermission.of(level(custom, "variables", "none", "read", "write")))
                .createWorkspaces(custom.bool("createWorkspace").orElse(false))
                .deleteWorkspaces(custom.bool("deleteWorkspace").orElse(false))
                .moveWorkspaces(custom.bool("moveWorkspace").orElse(false))
                .workspaceLocking(custom.bool("lockWorkspace").orElse(false))
                .runTasks(custom.bool("runTasks").orElse(false));
    }
}
