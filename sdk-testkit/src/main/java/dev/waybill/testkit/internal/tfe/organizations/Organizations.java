package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.testkit.internal.tfe.frame.Documents;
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
import java.util.Optional;

/** Organizations, each with a default project and an owners team. */
public final class Organizations implements Area {
    private static final String TYPE = "organizations";
    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .text("email", "[^@\\s]+@[^@\\s]+")
            .numbers("session-timeout", "session-remember")
            .texts("owners-team-saml-role-id")
            .choice("collaborator-auth-policy", "password", "two_factor_mandatory")
            .choice("default-execution-mode", "remote", "local", "agent")
            .flags(
                    false,
                    "cost-estimation-enabled",
                    "send-passing-statuses-for-untriggered-speculative-plans",
                    "aggregated-commit-status-enabled",
                    "allow-force-delete-workspaces",
                    "assessments-enforced",
                    "stacks-enabled")
            .flags(true, "speculative-plan-management-enabled")
            .required("name", "email");
    private static final Value PERMISSIONS =
            Documents.allowing("update destroy access-via-teams create-team create-workspace"
                    + " create-project manage-users update-oauth update-ssh-keys update-api-token update-agent-pools traverse"
                    + " manage-tags manage-varsets read-varsets manage-run-tasks read-run-tasks");
    private static final List<String> ENTITLEMENTS = List.of(
            "operations",
            "state-storage",
            "teams",
            "vcs-integrations",
            "agents",
            "run-tasks",
            "sentinel",
            "cost-estimation",
            "private-module-registry",
            "audit-logging");

    private final World world;
    private final Projects projects;
    private final Teams teams;

    public Organizations(World world, Projects projects, Teams teams) {
        this.world = world;
        this.projects = projects;
        this.teams = teams;
    }

    public static void checkFirstName(String name) {
        if (!name.matches(Schema.NAME)) {
            throw new InvalidInputException(
                    "The organization's name " + Text.quote(name) + " may hold only letters, digits, - and _.");
        }
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /organizations", this::list);
        router.on(
                "POST /organizations",
                call -> call.created(create(call.input(TYPE).attributes())));
        router.on("GET /organizations/{}", Call::show);
        router.on("PATCH /organizations/{}", this::update);
        router.on("PUT /organizations/{}", this::update);
        router.on("DELETE /organizations/{}", Call::delete);
        router.on(
                "GET /organizations/{}/entitlement-set",
                call -> call.ok(call.target().one("entitlement-set").orElseThrow()));
    }

    public Resource createFirst(String name) {
        return create(
                Value.of(Map.of("name", name, "email", "owners@example.com")).asMap());
    }

    private Reply list(Call call) {
        List<Resource> found = world.root.children(
                TYPE,
                organization -> call.finds("q[name]", organization.name())
                        && call.finds("q[email]", organization.text("email"))
                        && (call.finds("q", organization.name()) || call.finds("q", organization.text("email"))));
        return call.asksForPage() ? call.page(TYPE, found) : call.all(TYPE, found);
    }

    private Resource create(Map<String, Value> given) {
        Attributes attributes = SCHEMA.merge(null, given);
        world.root.checkNameFree(TYPE, attributes.text("name"), null);
        String externalId = world.newId("org");
        Resource entitlements = new Resource("entitlement-sets", externalId);
        ENTITLEMENTS.forEach(feature -> entitlements.set(feature, true));

        Resource organization = world.add(world.root, new Resource(TYPE, attributes.text("name")));
        organization
                .setAll(attributes)
                .set("external-id", externalId)
                .set("created-at", world.timeline.stamp())
                .set("permissions", PERMISSIONS)
                .set("plan-expired", false)
                .set("saml-enabled", false)
                .set("two-factor-conformant", true)
                .relate("entitlement-set", entitlements)
                .relate("default-agent-pool", null)
                .relateByLink("oauth-tokens", "/oauth-tokens")
                .relateByLink("authentication-token", "/authentication-token");
        teams.createOwners(organization);
        return organization.relate("default-project", projects.createDefault(organization));
    }

    private Reply update(Call call) {
        Resource organization = call.target();
        Input input = call.input(TYPE);
        Attributes attributes = SCHEMA.merge(organization, input.attributes());
        world.root.checkNameFree(TYPE, attributes.text("name"), organization);
        Optional<Resource> pool = AgentPools.defaultPool(input, attributes, organization, organization);
        world.changeId(organization, attributes.text("name"));
        return call.ok(organization.setAll(attributes).relate("default-agent-pool", pool.orElse(null)));
    }
}
