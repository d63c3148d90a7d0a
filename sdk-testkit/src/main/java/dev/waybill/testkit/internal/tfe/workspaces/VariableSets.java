package dev.waybill.testkit.internal.tfe.workspaces;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Variable sets and where they apply. */
public final class VariableSets implements Area {
    private static final String TYPE = "varsets";
    private static final List<String> SCOPES = List.of("workspaces", "projects");
    private static final Schema SCHEMA = new Schema()
            .texts("name", "description")
            .flags(false, "global", "priority")
            .required("name");

    private final World world;
    private final Variables variables;

    public VariableSets(World world, Variables variables) {
        this.world = world;
        this.variables = variables;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/varsets",
                call -> list(
                        call,
                        call.target()
                                .children(
                                        TYPE,
                                        set -> call.allows("filter[global]", String.valueOf(set.flag("global"))))));
        router.on(
                "GET /projects/{}/varsets",
                call -> list(call, call.target().owner().children(TYPE, set -> inProject(call, set))));
        router.on("GET /workspaces/{}/varsets", call -> list(call, applying(call.target())));
        router.on("POST /organizations/{}/varsets", call -> call.created(save(call, null)));
        router.on("GET /varsets/{}", Call::show);
        router.on("DELETE /varsets/{}", Call::delete);
        for (String method : List.of("PATCH", "PUT", "POST")) {
            router.on(method + " /varsets/{}", call -> call.ok(save(call, call.target())));
        }
        for (String scope : SCOPES) {
            router.on("POST /varsets/{}/relationships/" + scope, call -> {
                if (call.target().flag("global")) {
                    throw Refusal.unprocessable("A global variable set already applies to all " + scope);
                }
                call.target().addRelated(scope, call.listed(scope));
                return Reply.empty(204);
            });
            router.on("DELETE /varsets/{}/relationships/" + scope, call -> {
                call.target().removeRelated(scope, call.listed(scope));
                return Reply.empty(204);
            });
        }
    }

    static List<Resource> applying(Resource workspace) {
        Resource project = workspace.one("project").orElseThrow();
        return workspace
                .owner()
                .children(
                        TYPE,
                        set -> set.flag("global")
                                || set.refersTo("workspaces", workspace)
                                || set.refersTo("projects", project));
    }

    private static boolean inProject(Call call, Resource set) {
        boolean owned = set.refersTo("parent", call.target());
        boolean applied = set.flag("global") || set.refersTo("projects", call.target());
        return switch (call.query("scope")) {
            case "owned" -> owned;
            case "shared" -> applied && !owned;
            case "all" -> applied || owned;
            default -> applied;
        };
    }

    private static Reply list(Call call, List<Resource> sets) {
        return call.page(
                TYPE, sets.stream().filter(set -> call.finds("q", set.name())).toList());
    }

    private Resource save(Call call, @Nullable Resource existing) {
        Resource organization = call.target().organization();
        Input input = call.input(TYPE);
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        List<Attributes> contents = Variables.checkAll(
                existing == null ? List.of() : existing.children(Variables.TYPE), input.entries("vars"));
        Map<String, List<Resource>> scopes = new LinkedHashMap<>();
        SCOPES.stream()
                .filter(input::relates)
                .forEach(scope -> scopes.put(scope, input.many(scope, scope, organization)));
        Resource parent = existing != null
                ? existing.one("parent").orElseThrow()
                : input.entries("parent").stream()
                        .filter(entry -> entry.type().equals("projects"))
                        .findFirst()
                        .map(entry -> entry.resolve("projects", organization))
                        .orElse(organization);
        call.require(Right.MANAGE_VARIABLE_SETS, parent);
        if (attributes.flag("global") && !parent.is(organization)) {
            throw Refusal.invalid("global", "cannot be true for a variable set that a project owns");
        }

        Resource set = existing == null ? add(organization).relate("parent", parent) : existing;
        scopes.forEach(set::relateAll);
        contents.forEach(variable -> variables.add(set, variable));
        return set.setAll(attributes).set("updated-at", world.timeline.stamp());
    }

    private Resource add(Resource organization) {
        Resource set = world.add(organization, TYPE, "varset");
        return set.set("permissions", Documents.allowing("update"))
                .compute("var-count", () -> set.children(Variables.TYPE).size())
                .compute("workspace-count", () -> set.related("workspaces").size())
                .compute("project-count", () -> set.related("projects").size())
                .relate("organization", organization)
                .relateAll("workspaces", List.of())
                .relateAll("projects", List.of())
                .computeMany("vars", () -> set.children(Variables.TYPE));
    }
}
