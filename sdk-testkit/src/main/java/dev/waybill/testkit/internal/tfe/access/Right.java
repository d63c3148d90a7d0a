package dev.waybill.testkit.internal.tfe.access;

import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A permission, and the ways in which a team comes to hold it. Owners hold all of them.
 *
 * <p>Each names the flags of a team's {@code organization-access} that give it everywhere, and the settings of a
 * team's access to a workspace or project that give it there.
 */
public enum Right {
    /** Held by every valid token. */
    ANYONE("", ""),
    /** Held by everyone in the organization. */
    MEMBER("", ""),
    OWNER("", ""),

    READ_RUNS("(read|manage)-(workspaces|projects)|manage-(policies|policy-overrides|agent-pools)", "runs=.*"),
    PLAN("manage-(workspaces|projects)", "runs=(plan|apply)"),
    APPLY("manage-(workspaces|projects)", "runs=apply"),
    READ_VARIABLES("(read|manage)-(workspaces|projects)", "variables=(read|write)"),
    WRITE_VARIABLES("manage-(workspaces|projects)", "variables=write"),
    READ_OUTPUTS("(read|manage)-(workspaces|projects)", "state-versions=(read-outputs|read|write)"),
    READ_STATE("(read|manage)-(workspaces|projects)", "state-versions=(read|write)"),
    WRITE_STATE("manage-(workspaces|projects)", "state-versions=write"),
    LOCK("manage-(workspaces|projects)", "(workspace-)?locking=true"),
    ATTACH_TASKS("manage-(workspaces|projects)", "run-tasks=true"),
    OVERRIDE("manage-policy-overrides", "policy-overrides=true"),
    DELETE_WORKSPACE("manage-(workspaces|projects)", "access=admin|delete=true"),
    ADMIN("manage-(workspaces|projects)", "access=(admin|maintain)"),

    READ_PROJECT("(read|manage)-projects", "settings=.*"),
    UPDATE_PROJECT("manage-projects", "settings=(update|delete)"),
    DELETE_PROJECT("manage-projects", "settings=delete"),
    CREATE_WORKSPACE("manage-projects", "create=true"),
    MOVE_WORKSPACE("manage-projects", "move=true"),
    READ_PROJECT_TEAMS("manage-projects", "teams=(read|manage)"),
    MANAGE_PROJECT_TEAMS("manage-projects", "teams=manage"),
    MANAGE_VARIABLE_SETS("manage-(workspaces|projects)", "variable-sets=write"),

    MANAGE_WORKSPACES("manage-(workspaces|projects)", ""),
    MANAGE_PROJECTS("manage-projects", ""),
    MANAGE_POLICIES("manage-policies", ""),
    MANAGE_TASKS("manage-run-tasks", ""),
    MANAGE_VCS("manage-vcs-settings", ""),
    MANAGE_AGENT_POOLS("manage-agent-pools", ""),
    MANAGE_MODULES("manage-modules", ""),
    MANAGE_PROVIDERS("manage-providers", ""),
    MANAGE_MEMBERSHIP("manage-(membership|teams|organization-access)", ""),
    MANAGE_TEAMS("manage-(teams|organization-access)", ""),
    MANAGE_ORGANIZATION_ACCESS("manage-organization-access", ""),
    SEE_SECRET_TEAMS("access-secret-teams", "");

    private final Pattern everywhere;
    private final Pattern granted;

    Right(String everywhere, String granted) {
        this.everywhere = Pattern.compile("(" + everywhere + ")=true");
        this.granted = Pattern.compile(granted);
    }

    boolean isHeldEverywhereBy(Resource team) {
        return settings(team.nested("organization-access")).anyMatch(everywhere.asMatchPredicate());
    }

    boolean isGivenBy(Resource grant) {
        return Stream.of(grant, grant.nested("project-access"), grant.nested("workspace-access"))
                .flatMap(Right::settings)
                .anyMatch(granted.asMatchPredicate());
    }

    private static Stream<String> settings(Attributes attributes) {
        return attributes.values.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue());
    }
}
