package dev.waybill.testkit.internal.tfe.policies;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Policy sets, where they apply, and their parameters. */
public final class PolicySets implements Area {
    static final String TYPE = "policy-sets";
    private static final String VARS = "vars";
    /** Each relationship that a client edits, and the type of its targets. */
    private static final Map<String, String> RELATIONSHIPS = new TreeMap<>(Map.of(
            "policies", "policies",
            "workspaces", "workspaces",
            "projects", "projects",
            "workspace-exclusions", "workspaces",
            "project-exclusions", "projects"));

    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .texts("description", "policies-path", "policy-tool-version")
            .choice("kind", "sentinel", "opa")
            .flags(false, "global", "overridable", "agent-enabled")
            .required("name");
    private static final Schema PARAMETER = new Schema()
            .texts("key", "value")
            .choice("category", "policy-set")
            .flags(false, "sensitive")
            .required("key");

    private final World world;

    public PolicySets(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/policy-sets",
                call -> call.page(
                        TYPE,
                        call.target()
                                .children(
                                        TYPE,
                                        set -> call.finds("search[name]", set.name())
                                                && call.allows("filter[kind]", set.text("kind"))
                                                && call.allows(
                                                        "filter[versioned]", String.valueOf(set.flag("versioned"))))));
        router.on("POST /organizations/{}/policy-sets", call -> call.created(save(call, null)));
        router.on("GET /policy-sets/{}", Call::show);
        router.on("PATCH /policy-sets/{}", call -> call.ok(save(call, call.target())));
        router.on("DELETE /policy-sets/{}", Call::delete);
        RELATIONSHIPS.forEach((name, type) -> {
            router.on("POST /policy-sets/{}/relationships/" + name, call -> {
                call.target().addRelated(name, checked(call.target(), name, call.listed(type)));
                return Reply.empty(204);
            });
            router.on("DELETE /policy-sets/{}/relationships/" + name, call -> {
                call.target().removeRelated(name, call.listed(type));
                return Reply.empty(204);
            });
        });
        String parameters = " /policy-sets/{}/parameters";
        router.on(
                "GET" + parameters,
                call -> call.asksForPage()
                        ? call.page(VARS, call.target().children(VARS))
                        : call.all(VARS, call.target().children(VARS)));
        router.on("POST" + parameters, call -> call.created(saveParameter(call, null)));
        router.on("GET" + parameters + "/{vars}", Call::show);
        router.on("PATCH" + parameters + "/{vars}", call -> call.ok(saveParameter(call, call.owned())));
        router.on("DELETE" + parameters + "/{vars}", Call::delete);
    }

    static void checkMembers(Attributes set, List<? extends Attributes> policies) {
        if (!policies.isEmpty() && set.flag("versioned")) {
            throw Refusal.invalid("policies", "cannot be added to a versioned policy set");
        }
        if (policies.stream().anyMatch(policy -> !policy.text("kind").equals(set.text("kind")))) {
            throw Refusal.invalid("policies", "must be of the policy set's kind");
        }
    }

    private static List<Resource> checked(Attributes set, String relationship, List<Resource> targets) {
        if (relationship.equals(Policies.TYPE)) {
            checkMembers(set, targets);
        } else if (set.flag("global") && !relationship.endsWith("exclusions") && !targets.isEmpty()) {
            throw Refusal.invalid(relationship, "cannot be attached to a global policy set");
        }
        return targets;
    }

    private Resource save(Call call, @Nullable Resource existing) {
        Resource organization = call.target().organization();
        Input input = call.input(TYPE);
        if (!input.nested("vcs-repo").isEmpty()) {
            throw Refusal.of(
                    501, "not implemented", "FakeTfe does not take policy sets from a repository. Upload a version.");
        }
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        if (existing != null && !existing.text("kind").equals(attributes.text("kind"))) {
            throw Refusal.invalid("kind", "cannot be changed");
        }
        attributes.values.put("versioned", existing != null && existing.flag("versioned"));
        attributes.values.putIfAbsent("policy-tool-version", "latest");
        Map<String, List<Resource>> related = new HashMap<>();
        RELATIONSHIPS.forEach((name, type) -> {
            if (input.relates(name)) {
                related.put(name, checked(attributes, name, input.many(name, type, organization)));
            }
        });
        Resource set = existing == null ? add(organization) : existing;
        related.forEach(set::relateAll);
        return set.setAll(attributes).set("updated-at", world.timeline.stamp());
    }

    private Resource add(Resource organization) {
        Resource set = world.add(organization, TYPE, "polset");
        RELATIONSHIPS.keySet().forEach(name -> set.relateAll(name, List.of()));
        return set.set("created-at", world.timeline.stamp())
                .compute("policy-count", () -> set.related("policies").size())
                .compute("workspace-count", () -> set.related("workspaces").size())
                .compute("project-count", () -> set.related("projects").size())
                .relate("organization", organization);
    }

    private Resource saveParameter(Call call, @Nullable Resource existing) {
        Resource set = call.parent();
        Attributes attributes = PARAMETER.merge(existing, call.input(VARS).attributes());
        if (!set.children(
                        VARS, other -> !other.is(existing) && other.text("key").equals(attributes.text("key")))
                .isEmpty()) {
            throw Refusal.invalid("key", "has already been taken");
        }
        if (existing != null && existing.flag("sensitive") && !attributes.flag("sensitive")) {
            throw Refusal.invalid("sensitive", "cannot be changed from true to false on saved records");
        }
        Resource parameter = existing != null ? existing : world.add(set, VARS, "var");
        return parameter
                .setAll(attributes)
                .compute("value", () -> parameter.flag("sensitive") ? null : parameter.text("value"))
                .relate("configurable", set)
                .link("self", "/policy-sets/" + set.id() + "/parameters/" + parameter.id());
    }
}
