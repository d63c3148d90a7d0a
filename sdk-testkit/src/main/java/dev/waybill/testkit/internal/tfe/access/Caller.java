package dev.waybill.testkit.internal.tfe.access;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The rights of a user, or of a team's, organization's or run task's token, at one moment. */
public final class Caller {
    private final Resource principal;
    private final Map<Resource, List<Resource>> teams = new HashMap<>();

    public Caller(Resource user) {
        this.principal = user.one("authenticated-resource").orElse(user);
    }

    /** The user, or the team or organization whose token it is. */
    public Resource principal() {
        return principal;
    }

    /** Whether it holds the right on the workspace, project or organization that the subject lies in. */
    public boolean may(Right right, Resource subject) {
        Resource organization = subject.enclosing("organizations").orElse(null);
        if (right == Right.ANYONE || organization == null || isOwnerOf(organization)) {
            return true;
        }
        if (principal.unlisted("task-workspace").stream()
                .anyMatch(workspace ->
                        subject.enclosing("workspaces").filter(workspace::is).isPresent())) {
            return right == Right.READ_RUNS;
        }
        List<Resource> mine = teamsIn(organization);
        return right == Right.MEMBER
                ? !mine.isEmpty()
                : mine.stream().anyMatch(right::isHeldEverywhereBy)
                        || grants(subject).anyMatch(grant -> isFor(grant, mine) && right.isGivenBy(grant));
    }

    /** Whether it may call a route, written as the router's are, on the subject. */
    public boolean mayCall(String route, Resource subject) {
        return mayTry(route)
                && isEntitled(route, subject)
                && (may(Right.OWNER, subject) || may(Rules.rightFor(route), subject) || isExcepted(route, subject));
    }

    /** Whether its kind of token is ever let in to a route. */
    public boolean mayTry(String route) {
        return Rules.admits(route, principal.type);
    }

    /** Whether a resource is shown to it in a list or among the included. */
    public boolean sees(Resource resource) {
        return sees(resource.type, resource);
    }

    /** The same for a resource of this type that is derived from the subject. */
    public boolean sees(String type, Resource subject) {
        if (subject.enclosing("organizations").filter(this::isOwnerOf).isPresent()) {
            return true;
        }
        return switch (type) {
            case "teams" ->
                subject.text("visibility").equals("organization")
                        ? may(Right.MEMBER, subject)
                        : teamsIn(subject.organization()).contains(subject) || may(Right.SEE_SECRET_TEAMS, subject);
            case "team-workspaces", "team-projects" ->
                isFor(subject, teamsIn(subject.organization()))
                        || (sees(subject.one("team").orElseThrow())
                                && may(type.equals("team-projects") ? Right.READ_PROJECT_TEAMS : Right.ADMIN, subject));
            case "vars" ->
                may(subject.owner().type.equals("workspaces") ? Right.READ_VARIABLES : Right.MEMBER, subject);
            default -> mayCall("GET /" + type + "/{}", subject);
        };
    }

    /** The resource's {@code permissions} attribute as it holds for this caller. */
    public Value permissionsOn(Resource resource, Value all) {
        if (!principal.type.equals("organizations") && may(Right.OWNER, resource)) {
            return all;
        }
        Map<String, Boolean> held = new LinkedHashMap<>();
        all.asMap().keySet().forEach(name -> held.put(name, mayCall(Rules.routeBehind(resource.type, name), resource)));
        return Value.of(held);
    }

    private boolean isOwnerOf(Resource organization) {
        return principal.is(organization)
                || teamsIn(organization).stream().anyMatch(team -> team.name().equals("owners"));
    }

    /** The ways in that the documentation gives beside a route's own right. */
    private boolean isExcepted(String route, Resource subject) {
        if (route.endsWith("/json-output")) {
            return !principal.unlisted("task-workspace").isEmpty() && may(Right.READ_RUNS, subject);
        }
        if (route.matches("GET .*/(ssh-keys|oauth-tokens)(/\\{})?")) {
            return subject.organization().children("workspaces").stream()
                    .anyMatch(workspace -> may(Right.ADMIN, workspace));
        }
        if (route.endsWith(" /authentication-tokens/{}")) {
            return subject.enclosing("agent-pools").isPresent()
                    ? may(Right.MANAGE_AGENT_POOLS, subject)
                    : subject.enclosing("teams").filter(this::sees).isPresent() && may(Right.MANAGE_TEAMS, subject);
        }
        if (route.equals("GET /projects/{}")) {
            return subject
                    .organization()
                    .children("workspaces", workspace -> workspace.refersTo("project", subject))
                    .stream()
                    .anyMatch(workspace -> may(Right.READ_RUNS, workspace));
        }
        return route.equals("GET /run-triggers/{}")
                && subject.one("sourceable")
                        .filter(source -> may(Right.READ_RUNS, source))
                        .isPresent();
    }

    private static boolean isEntitled(String route, Resource subject) {
        return Rules.entitlementFor(route)
                .flatMap(feature -> subject.enclosing("organizations")
                        .flatMap(organization -> organization.one("entitlement-set"))
                        .map(set -> set.flag(feature)))
                .orElse(true);
    }

    private List<Resource> teamsIn(Resource organization) {
        return teams.computeIfAbsent(
                organization,
                unused -> organization.children(
                        "teams", team -> team.is(principal) || team.refersTo("users", principal)));
    }

    private static boolean isFor(Resource grant, List<Resource> teams) {
        return teams.contains(grant.one("team").orElseThrow());
    }

    private static Stream<Resource> grants(Resource subject) {
        Optional<Resource> workspace = subject.enclosing("workspaces");
        Optional<Resource> project = workspace
                .flatMap(found -> found.one("project"))
                .or(() -> subject.enclosing("projects"))
                .or(() -> subject.enclosing("varsets").flatMap(set -> set.one("parent")));
        return Stream.concat(
                workspace.stream().flatMap(found -> found.children("team-workspaces").stream()),
                project.stream().flatMap(found -> found.children("team-projects").stream()));
    }
}
