package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Teams and the organization's members. An invitation counts as accepted at once. */
public final class Teams implements Area {
    private static final String TYPE = "teams";
    private static final String MEMBERSHIPS = "organization-memberships";
    private static final String OWNERS = "owners";
    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .texts("sso-team-id", "description")
            .choice("visibility", "secret", "organization")
            .flags(true, "allow-member-token-management")
            .required("name");
    private static final Schema ACCESS = new Schema()
            .flags(
                    false,
                    "manage-policies",
                    "manage-policy-overrides",
                    "manage-run-tasks",
                    "manage-workspaces",
                    "manage-vcs-settings",
                    "manage-agent-pools",
                    "manage-providers",
                    "manage-modules",
                    "manage-projects",
                    "manage-membership",
                    "manage-teams",
                    "manage-organization-access",
                    "access-secret-teams",
                    "read-projects",
                    "read-workspaces");
    private static final Schema INVITATION =
            new Schema().text("email", "[^@\\s]+@[^@\\s]+").required("email");
    private static final Value PERMISSIONS = Documents.allowing(
            "update-membership destroy update-organization-access update-api-token update-visibility");

    private final World world;
    private final Accounts accounts;

    public Teams(World world, Accounts accounts) {
        this.world = world;
        this.accounts = accounts;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/teams",
                call -> call.page(
                        TYPE,
                        call.target()
                                .children(
                                        TYPE,
                                        team -> call.finds("q", team.name())
                                                && call.allows("filter[names]", team.name()))));
        router.on("POST /organizations/{}/teams", call -> call.ok(save(call.target(), null, checked(call))));
        router.on("GET /teams/{}", Call::show);
        router.on("PATCH /teams/{}", call -> call.ok(save(call.target().owner(), call.target(), checked(call))));
        router.on("DELETE /teams/{}", call -> {
            if (call.target().name().equals(OWNERS)) {
                throw Refusal.unprocessable("The owners team cannot be deleted");
            }
            return call.delete();
        });
        router.on("POST /teams/{}/relationships/users", call -> join(call, byUsername(call)));
        router.on("DELETE /teams/{}/relationships/users", call -> leave(call, byUsername(call)));
        router.on(
                "GET /teams/{}/relationships/" + MEMBERSHIPS,
                call -> call.page(MEMBERSHIPS, call.target().related(MEMBERSHIPS)));
        router.on("POST /teams/{}/relationships/" + MEMBERSHIPS, call -> join(call, call.listed(MEMBERSHIPS)));
        router.on("DELETE /teams/{}/relationships/" + MEMBERSHIPS, call -> leave(call, call.listed(MEMBERSHIPS)));
        router.on(
                "GET /organizations/{}/" + MEMBERSHIPS,
                call -> call.page(
                        MEMBERSHIPS,
                        call.target()
                                .children(
                                        MEMBERSHIPS,
                                        member -> call.allows("filter[email]", member.text("email"))
                                                && call.allows("filter[status]", member.status())
                                                && (call.finds("q", member.text("email"))
                                                        || call.finds("q", username(member))))));
        router.on(
                "GET /" + MEMBERSHIPS,
                call -> call.page(
                        MEMBERSHIPS,
                        world.root.children("organizations").stream()
                                .flatMap(organization ->
                                        organization
                                                .children(MEMBERSHIPS, member -> member.refersTo("user", call.user))
                                                .stream())
                                .toList()));
        router.on("POST /organizations/{}/" + MEMBERSHIPS, this::invite);
        router.on("GET /" + MEMBERSHIPS + "/{}", Call::show);
        router.on("DELETE /" + MEMBERSHIPS + "/{}", Call::delete);
    }

    void createOwners(Resource organization) {
        Resource owners =
                save(organization, null, new Input(world, Value.of(Map.of("attributes", Map.of("name", OWNERS)))));
        Attributes access = owners.nested("organization-access");
        access.values.replaceAll((right, granted) -> true);
        owners.set("organization-access", access.values)
                .relateAll(
                        MEMBERSHIPS,
                        accounts.owners().stream()
                                .map(user -> addMember(organization, user))
                                .toList());
    }

    private static Input checked(Call call) {
        Input input = call.input(TYPE);
        if (input.has("organization-access")) {
            call.require(Right.MANAGE_ORGANIZATION_ACCESS, call.target());
        }
        return input;
    }

    private Resource save(Resource organization, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        Attributes access = ACCESS.merge(
                existing == null ? null : existing.nested("organization-access"), input.nested("organization-access"));
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        return (existing == null ? add(organization) : existing)
                .setAll(attributes)
                .set("organization-access", access.values);
    }

    private Resource add(Resource organization) {
        Resource team = world.add(organization, TYPE, "team");
        return team.set("permissions", PERMISSIONS)
                .compute("users-count", () -> team.related(MEMBERSHIPS).size())
                .relate("organization", organization)
                .relateAll(MEMBERSHIPS, List.of())
                .computeMany(
                        "users",
                        () -> team.related(MEMBERSHIPS).stream()
                                .flatMap(member -> member.one("user").stream())
                                .toList());
    }

    private Reply invite(Call call) {
        Resource organization = call.target();
        Input input = call.input(MEMBERSHIPS);
        String email = INVITATION.merge(null, input.attributes()).text("email");
        List<Resource> teams = input.many(TYPE, TYPE, organization);
        if (!organization
                .children(MEMBERSHIPS, member -> member.text("email").equals(email))
                .isEmpty()) {
            throw Refusal.invalid("email", "is already a member of the organization");
        }
        Resource user = world
                .root
                .children("users", known -> known.text("email").equals(email))
                .stream()
                .findFirst()
                .orElseGet(() ->
                        accounts.addUser(email.substring(0, email.indexOf('@'))).set("email", email));
        Resource member = addMember(organization, user);
        teams.forEach(team -> team.addRelated(MEMBERSHIPS, List.of(member)));
        return call.created(member);
    }

    private Resource addMember(Resource organization, Resource user) {
        Resource member = world.add(organization, MEMBERSHIPS, "ou");
        return member.set("status", "active")
                .set("email", user.get("email"))
                .set("created-at", world.timeline.stamp())
                .relate("user", user)
                .relate("organization", organization)
                .computeMany(TYPE, () -> organization.children(TYPE, team -> team.refersTo(MEMBERSHIPS, member)));
    }

    /** This one endpoint takes a username where the id goes. */
    private static List<Resource> byUsername(Call call) {
        return call.inputs("users").stream()
                .map(user ->
                        call
                                .target()
                                .owner()
                                .children(
                                        MEMBERSHIPS, member -> username(member).equals(user.id()))
                                .stream()
                                .findFirst()
                                .orElseThrow(
                                        () -> Refusal.badRequest(user.id() + " is not a member of the organization")))
                .toList();
    }

    private static String username(Resource member) {
        return member.one("user").orElseThrow().text("username");
    }

    private static Reply join(Call call, List<Resource> members) {
        call.target().addRelated(MEMBERSHIPS, members);
        return Reply.empty(204);
    }

    private static Reply leave(Call call, List<Resource> members) {
        call.target().removeRelated(MEMBERSHIPS, members);
        return Reply.empty(204);
    }
}
