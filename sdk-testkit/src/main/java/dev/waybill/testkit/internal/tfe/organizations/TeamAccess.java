package dev.waybill.testkit.internal.tfe.organizations;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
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
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Teams' access to workspaces and projects.  */
public final class TeamAccess implements Area {
    private static final String CUSTOM = "custom";
    private static final Schema WORKSPACE_LEVEL =
            new Schema().text("access", "read|plan|write|admin|custom").required("access");
    private static final Schema PROJECT_LEVEL =
            new Schema().text("access", "read|write|maintain|admin|custom").required("access");
    private static final Schema ON_WORKSPACE = runRights().flags(false, "workspace-locking");
    private static final Schema ON_PROJECT_WORKSPACES = runRights().flags(false, "create", "move", "delete", "locking");
    private static final Schema ON_PROJECT = new Schema()
            .choice("settings", "read", "update", "delete")
            .choice("teams", "none", "read", "manage")
            .choice("variable-sets", "none", "read", "write");

    private final World world;

    public TeamAccess(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        addRoutes(router, "workspace", "tws", TeamAccess::workspaceRights);
        addRoutes(router, "project", "tprj", TeamAccess::projectRights);
    }

    private void addRoutes(
            Router router, String subject, String prefix, BiFunction<@Nullable Resource, Input, Attributes> rights) {
        String type = "team-" + subject + "s";
        router.on("GET /" + type, call -> {
            List<Resource> grants = call.permitted(world.get(subject + "s", call.query("filter[" + subject + "][id]")))
                    .children(
                            type,
                            grant -> call.allows(
                                    "filter[team][id]",
                                    grant.one("team").orElseThrow().id()));
            return call.asksForPage() || subject.equals("project") ? call.page(type, grants) : call.all(type, grants);
        });
        router.on("POST /" + type, call -> {
            Input input = call.input(type);
            Resource target = call.permitted(input.required(subject, subject + "s"));
            Resource team = input.required("team", "teams", target.owner());
            if (!call.caller.sees(team)) {
                throw Refusal.notFound();
            }
            Attributes attributes = rights.apply(null, input);
            if (!target.children(type, grant -> grant.refersTo("team", team)).isEmpty()) {
                throw Refusal.invalid("team", "has already been taken");
            }
            Resource grant = world.add(target, type, prefix)
                    .setAll(attributes)
                    .relate("team", team)
                    .relate(subject, target);
            world.removeWith(team, grant);
            return call.created(grant);
        });
        router.on("GET /" + type + "/{}", Call::show);
        router.on(
                "PATCH /" + type + "/{}",
                call -> call.ok(call.target().setAll(rights.apply(call.target(), call.input(type)))));
        router.on("DELETE /" + type + "/{}", Call::delete);
    }

    private static Attributes workspaceRights(@Nullable Resource existing, Input input) {
        String level = WORKSPACE_LEVEL.merge(existing, input.attributes()).text("access");
        Attributes rights = rights(ON_WORKSPACE, level, existing, input.attributes());
        rights.values.put("access", level);
        return rights;
    }

    private static Attributes projectRights(@Nullable Resource existing, Input input) {
        Attributes attributes = PROJECT_LEVEL.merge(existing, input.attributes());
        String level = attributes.text("access");
        BiConsumer<String, Schema> section = (name, schema) -> attributes.values.put(
                name,
                rights(schema, level, existing == null ? null : existing.nested(name), input.nested(name)).values);
        section.accept("project-access", ON_PROJECT);
        section.accept("workspace-access", ON_PROJECT_WORKSPACES);
        return attributes;
    }

    private static Attributes rights(
            Schema schema, String level, @Nullable Attributes current, Map<String, Value> given) {
        if (level.equals(CUSTOM)) {
            return schema.merge(current, given);
        }
        Attributes implied = schema.merge(null, impliedBy(level));
        for (String right : implied.values.keySet()) {
            if (given.containsKey(right)) {
                throw Refusal.invalid(right, "can only be set when access is 'custom'");
            }
        }
        return implied;
    }

    private static Map<String, Value> impliedBy(String level) {
        boolean admin = level.equals("admin");
        boolean maintains = admin || level.equals("maintain");
        boolean writes = maintains || level.equals("write");
        String data = writes ? "write" : "read";
        return Value.of(object(
                        "runs",
                        writes ? "apply" : level,
                        "variables",
                        data,
                        "state-versions",
                        data,
                        "sentinel-mocks",
                        writes ? "read" : "none",
                        "workspace-locking",
                        writes,
                        "locking",
                        writes,
                        "run-tasks",
                        maintains,
                        "create",
                        maintains,
                        "delete",
                        maintains,
                        "move",
                        admin,
                        "settings",
                        admin ? "delete" : "read",
                        "teams",
                        admin ? "manage" : "none",
                        "variable-sets",
                        admin ? "write" : "none"))
                .asMap();
    }

    private static Schema runRights() {
        return new Schema()
                .choice("runs", "read", "plan", "apply")
                .choice("variables", "none", "read", "write")
                .choice("state-versions", "none", "read-outputs", "read", "write")
                .choice("sentinel-mocks", "none", "read")
                .flags(false, "run-tasks", "policy-overrides");
    }
}
