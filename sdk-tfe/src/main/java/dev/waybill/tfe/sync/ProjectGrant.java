package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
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

    static ProjectGrant fromManifest(Fields entry) {
        String role = role(entry);
        if (role.equals(CUSTOM) && !entry.has(CUSTOM)) {
            entry.problem(CUSTOM, "is required when access is custom");
        }
        TeamProjectAccessOptions.Builder access =
                TeamProjectAccessOptions.builder().access(ProjectAccess.of(role));
        entry.object(CUSTOM).ifPresent(custom -> readPermissions(custom, access));
        return new ProjectGrant(SpecFields.requiredRef(entry, "team", RefKind.TEAM), access.build());
    }

    /** What a builder collects: the manifest's shape, except that {@code custom} has the API's own attributes. */
    static Value entry(Ref team, TeamProjectAccessOptions access) {
        Value permissions = access.attributes().without("access");
        return Value.emptyMap()
                .with("team", team.toValue())
                .with("access", access.attributes().find("access").orElse(Value.NULL))
                .with(CUSTOM, permissions.asMap().isEmpty() ? Value.NULL : permissions);
    }

    static ProjectGrant fromBuilder(Fields entry) {
        TeamProjectAccessOptions.Builder access =
                TeamProjectAccessOptions.builder().access(ProjectAccess.of(role(entry)));
        entry.value(CUSTOM).ifPresent(permissions -> permissions.asMap().forEach(access::attribute));
        return new ProjectGrant(SpecFields.requiredRef(entry, "team", RefKind.TEAM), access.build());
    }

    private static String role(Fields entry) {
        if (!entry.has("access")) {
            entry.problem("access", "is required");
        }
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

    /** The weakest level, which comes first, is the default. */
    private static String level(Fields custom, String key, String... levels) {
        return SpecFields.oneOf(custom, key, levels).orElse(levels[0]);
    }
}
