package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Agent pools and their tokens. No agent ever connects; the server does agent runs itself. */
public final class AgentPools implements Area {
    private static final String TYPE = "agent-pools";
    private static final String TOKENS = "authentication-tokens";
    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .flags(true, "organization-scoped")
            .required("name");
    private static final Schema TOKEN = new Schema().texts("description").required("description");
    private static final List<String> SCOPES = List.of("allowed-workspaces", "allowed-projects", "excluded-workspaces");

    private final World world;
    private final Accounts accounts;

    public AgentPools(World world, Accounts accounts) {
        this.world = world;
        this.accounts = accounts;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/agent-pools",
                call -> call.page(
                        TYPE,
                        call.sorted(
                                call.target()
                                        .children(
                                                TYPE,
                                                pool -> call.finds("q", pool.name())
                                                        && isOpenTo(call, pool, "workspaces")
                                                        && isOpenTo(call, pool, "projects")),
                                "name",
                                "created-at")));
        router.on("POST /organizations/{}/agent-pools", call -> call.ok(save(call.target(), null, call.input(TYPE))));
        router.on("GET /agent-pools/{}", Call::show);
        router.on(
                "PATCH /agent-pools/{}", call -> call.ok(save(call.target().owner(), call.target(), call.input(TYPE))));
        router.on("DELETE /agent-pools/{}", call -> {
            if (!call.target().related("workspaces").isEmpty()) {
                throw Refusal.unprocessable("Agent pool is still being used by workspaces in your organization");
            }
            return call.delete();
        });
        router.on("GET /agent-pools/{}/agents", call -> call.page("agents", List.of()));
        router.on(
                "GET /agent-pools/{}/" + TOKENS,
                call -> call.page(TOKENS, call.target().children(TOKENS)));
        router.on(
                "POST /agent-pools/{}/" + TOKENS,
                call -> accounts.createOpaque(
                        call, TOKEN.merge(null, call.input(TOKENS).attributes())));
    }

    /** The default pool of a project or organization after an edit; there is one exactly in agent mode. */
    static Optional<Resource> defaultPool(
            Input input, Attributes attributes, @Nullable Resource existing, Resource organization) {
        if (!attributes.text("default-execution-mode").equals("agent")) {
            return Optional.empty();
        }
        return Optional.of(input.one("default-agent-pool", TYPE, organization)
                .or(() ->
                        organization
                                .children(TYPE, pool -> pool.id().equals(input.text("default-agent-pool-id")))
                                .stream()
                                .findFirst())
                .or(() -> Optional.ofNullable(existing).flatMap(current -> current.one("default-agent-pool")))
                .orElseThrow(() ->
                        Refusal.invalid("default-agent-pool", "must be specified when using 'agent' execution mode")));
    }

    /** The documentation spells these filters with an underscore, and the specification with a hyphen. */
    private static boolean isOpenTo(Call call, Resource pool, String type) {
        return Stream.of("-", "_")
                .map(joint -> call.query("filter[allowed" + joint + type + "][name]"))
                .allMatch(name -> name.isEmpty()
                        || pool.flag("organization-scoped")
                        || pool.related("allowed-" + type).stream()
                                .anyMatch(allowed -> allowed.name().equals(name)));
    }

    private Resource save(Resource organization, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        Map<String, List<Resource>> scopes = new LinkedHashMap<>();
        SCOPES.stream()
                .filter(input::relates)
                .forEach(scope ->
                        scopes.put(scope, input.many(scope, scope.substring(scope.indexOf('-') + 1), organization)));
        Resource pool = existing == null ? add(organization) : existing;
        scopes.forEach(pool::relateAll);
        return pool.setAll(attributes);
    }

    private Resource add(Resource organization) {
        Resource pool = world.add(organization, TYPE, "apool");
        SCOPES.forEach(scope -> pool.relateAll(scope, List.of()));
        return pool.set("created-at", world.timeline.stamp())
                .set("agent-count", 0)
                .relate("organization", organization)
                .relateByLink("agents", "/agents")
                .relateByLink(TOKENS, "/" + TOKENS)
                .computeMany(
                        "workspaces",
                        () -> organization.children("workspaces", workspace -> workspace.refersTo("agent-pool", pool)));
    }
}
