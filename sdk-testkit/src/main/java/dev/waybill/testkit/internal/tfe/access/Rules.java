package dev.waybill.testkit.internal.tfe.access;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What each route asks of its caller. Patterns are regular expressions over a route, in which {@code _} stands for an
 * id or a name.
 */
final class Rules {
    /** The first that fits decides. A route that none fits is for owners. */
    private static final List<Map.Entry<Pattern, Right>> RIGHTS = List.of(
            rule(Right.ANYONE, "GET /(account/details|users/_|organization-memberships|organizations)"),
            rule(Right.ANYONE, "PATCH /task-results/_/callback|GET /organization/audit-trail"),
            rule(Right.ADMIN, ".* /.*notification-configurations.*"),
            rule(Right.ADMIN, "GET .*/json-output|POST /.*/actions/force-(cancel|unlock)"),
            rule(Right.OVERRIDE, "POST .*/actions/override"),
            rule(Right.PLAN, "POST /(runs|runs/_/comments|workspaces/_/configuration-versions)"),
            rule(Right.APPLY, "POST /runs/_/actions/.*"),
            rule(Right.READ_OUTPUTS, "GET .*(outputs|outputs/_)"),
            rule(Right.READ_STATE, "GET .*(state-version.*|/resources|/errored-state)"),
            rule(Right.WRITE_STATE, ".* /workspaces/_/state-versions"),
            rule(Right.READ_VARIABLES, "GET /workspaces/_/(all-)?var.*"),
            rule(Right.WRITE_VARIABLES, "(POST|PATCH|DELETE) /(vars(/_)?|workspaces/_/(relationships/)?vars.*)"),
            rule(Right.LOCK, "POST /workspaces/_/actions/(un)?lock"),
            rule(Right.ATTACH_TASKS, "(POST|PATCH|DELETE) /workspaces/_/tasks.*"),
            rule(Right.DELETE_WORKSPACE, "DELETE .*/workspaces/_|POST .*/safe-delete"),
            rule(
                    Right.MANAGE_WORKSPACES,
                    "PATCH .*/remote-state-consumers|(POST|DELETE) /(tags|organizations/_/tags).*"),
            rule(
                    Right.READ_RUNS,
                    "GET /(organizations/_/workspaces/_|(workspaces|runs|plans|applies|run-.*|comments)/.*)"),
            rule(Right.READ_RUNS, "GET /(configuration-versions|ingress-attributes|cost-estimates|workspace-tasks)/.*"),
            rule(Right.READ_RUNS, "GET /(policy-(checks|evaluations|set-outcomes)|task-(stages|results))/.*"),
            rule(
                    Right.ADMIN,
                    ".* /(workspaces/.*|organizations/_/workspaces/_|run-triggers/_|configuration-versions/.*)"),
            rule(Right.ADMIN, "(POST|PATCH|DELETE) /team-workspaces.*"),
            rule(Right.MANAGE_PROJECT_TEAMS, "(POST|PATCH|DELETE) /team-projects.*"),
            rule(Right.READ_PROJECT, "GET /projects/.*"),
            rule(Right.DELETE_PROJECT, "DELETE /projects/_"),
            rule(Right.MOVE_WORKSPACE, "POST /projects/_/relationships/workspaces"),
            rule(Right.UPDATE_PROJECT, ".* /projects/.*"),
            rule(Right.MANAGE_PROJECTS, "POST /organizations/_/projects"),
            rule(Right.MEMBER, "POST /organizations/_/(workspaces|varsets)"),
            rule(Right.MANAGE_POLICIES, ".* .*/polic(ies|y-set).*"),
            rule(Right.MANAGE_VCS, ".* .*/(ssh-keys|oauth-).*"),
            rule(Right.MANAGE_TASKS, ".* .*/tasks.*"),
            rule(Right.MANAGE_TEAMS, ".* /teams/_/authentication-token.*"),
            rule(Right.OWNER, ".* .*/authentication-token"),
            rule(Right.MANAGE_AGENT_POOLS, ".* /agent-pools/_/authentication-tokens"),
            rule(Right.MANAGE_MEMBERSHIP, ".* .*/organization-memberships.*|.* /teams/_/relationships/.*"),
            rule(Right.OWNER, ".* /authentication-tokens/_"),
            rule(Right.MEMBER, "GET .*"),
            rule(Right.MANAGE_VARIABLE_SETS, ".* /varsets/.*"),
            rule(Right.MANAGE_AGENT_POOLS, ".* .*/agent-pools.*"),
            rule(Right.MANAGE_TEAMS, ".* .*/teams.*"),
            rule(Right.MANAGE_MODULES, ".* .*/registry-modules.*"),
            rule(Right.MANAGE_PROVIDERS, ".* .*/(registry-providers|gpg-keys).*"));

    private static final Pattern NOT_FOR_ORGANIZATIONS = pattern("POST /runs(/_/actions/.*)?"
            + "|(POST|PATCH) /workspaces/_/(state|configuration)-versions"
            + "|GET .*/json-(output|output-redacted|schema)"
            + "|POST .*/actions/override"
            + "|.*/(notification-configurations|ssh-keys).*"
            + "|(POST|PATCH|DELETE) .*/registry-modules.*"
            + "|(PUT|PATCH|DELETE) /organizations/_");
    private static final Pattern FOR_USERS = pattern("POST /organizations");

    private static final Map<String, Pattern> ENTITLEMENTS = Map.of(
            "teams", pattern(".* /(team-workspaces|team-projects|organizations/_/teams).*"),
            "agents", pattern(".*/agent-pools.*"),
            "run-tasks", pattern(".*/tasks.*"),
            "sentinel", pattern(".*/polic(ies|y-sets).*"),
            "private-module-registry", pattern(".*/registry.*"),
            "audit-logging", pattern(".*/audit-trail"));

    /** For each member of a {@code permissions} attribute, a route that it stands for. */
    private static final Map<String, String> PERMISSIONS = Map.ofEntries(
            entry("can-queue-run", "POST /runs"),
            entry("can-queue-destroy", "POST /runs"),
            entry("can-comment", "POST /runs/{}/comments"),
            entry("can-queue-apply", "POST /runs/{}/actions/apply"),
            entry("can-read-run", "GET /runs/{}"),
            entry("can-read-settings", "GET /workspaces/{}"),
            entry("can-read-assessment-results", "GET /workspaces/{}"),
            entry("can-read-variable", "GET /workspaces/{}/vars"),
            entry("can-update-variable", "POST /workspaces/{}/vars"),
            entry("can-read-state-versions", "GET /state-versions"),
            entry("can-read-state-outputs", "GET /state-version-outputs/{}"),
            entry("can-create-state-versions", "POST /workspaces/{}/state-versions"),
            entry("can-manage-run-tasks", "POST /workspaces/{}/tasks"),
            entry("can-override-policy-check", "POST /policy-checks/{}/actions/override"),
            entry("can-override-policy", "POST /task-stages/{}/actions/override"),
            entry("can-override-tasks", "POST /task-stages/{}/actions/override"),
            entry("can-traverse", "GET /organizations/{}"),
            entry("can-create-project", "POST /organizations/{}/projects"),
            entry("can-create-team", "POST /organizations/{}/teams"));

    private Rules() {}

    static Right rightFor(String route) {
        return RIGHTS.stream()
                .filter(rule -> rule.getKey().matcher(route).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Right.OWNER);
    }

    /** Whether the route takes a token whose holder is of this type. */
    static boolean admits(String route, String holderType) {
        return holderType.equals("users")
                || !(FOR_USERS.matcher(route).matches()
                        || (holderType.equals("organizations")
                                && NOT_FOR_ORGANIZATIONS.matcher(route).matches()));
    }

    /** The feature that an organization's plan must have for the route to exist. */
    static Optional<String> entitlementFor(String route) {
        return ENTITLEMENTS.entrySet().stream()
                .filter(feature -> feature.getValue().matcher(route).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    static String routeBehind(String type, String permission) {
        String self = " /" + type + "/{}";
        return PERMISSIONS.getOrDefault(
                permission,
                switch (permission) {
                    case "can-read" -> "GET" + self;
                    case "can-destroy", "can-delete", "can-force-delete" -> "DELETE" + self;
                    case "can-apply",
                            "can-cancel",
                            "can-discard",
                            "can-force-execute",
                            "can-force-cancel",
                            "can-lock",
                            "can-unlock",
                            "can-force-unlock",
                            "can-override" -> "POST" + self + "/actions/" + permission.substring("can-".length());
                    default -> "PATCH" + self;
                });
    }

    private static Map.Entry<Pattern, Right> rule(Right right, String routes) {
        return entry(pattern(routes), right);
    }

    private static Pattern pattern(String routes) {
        return Pattern.compile(routes.replace("_", "\\{[\\w-]*}"));
    }
}
