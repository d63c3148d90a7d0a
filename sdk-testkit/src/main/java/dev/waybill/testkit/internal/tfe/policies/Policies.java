package dev.waybill.testkit.internal.tfe.policies;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Policies that are managed one by one, and their code. */
public final class Policies implements Area {
    static final String TYPE = "policies";
    private static final String LEVEL = "enforcement-level";
    private static final int MAX_BYTES = 10_000_000;
    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .texts("description", "query", LEVEL)
            .choice("kind", "sentinel", "opa")
            .required("name", LEVEL);

    private final World world;

    public Policies(World world) {
        this.world = world;
    }

    /** A policy, with its code once that has been uploaded. */
    static final class Stored extends Resource {
        byte[] code = new byte[0];

        Stored(String id) {
            super(TYPE, id);
        }

        Policy snapshot() {
            return new Policy(name(), text("description"), text(LEVEL), text("query"), new String(code, UTF_8));
        }
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/policies",
                call -> call.page(
                        TYPE,
                        call.target()
                                .children(
                                        TYPE,
                                        policy -> call.finds("search[name]", policy.name())
                                                && call.allows("filter[kind]", policy.text("kind")))));
        router.on("POST /organizations/{}/policies", this::create);
        router.on("GET /policies/{}", Call::show);
        router.on(
                "PATCH /policies/{}",
                call -> call.ok(call.target()
                        .setAll(check(call.target(), call.input(TYPE)))
                        .set("updated-at", world.timeline.stamp())));
        router.on("DELETE /policies/{}", Call::delete);
        router.on("PUT /policies/{}/upload", call -> {
            if (call.request.body().length > MAX_BYTES) {
                throw Refusal.of(413, "payload too large", "A policy may have at most 10 MB");
            }
            ((Stored) call.target()).code = call.request.body();
            return call.ok(call.target().set("updated-at", world.timeline.stamp()));
        });
        router.on("GET /policies/{}/download", call -> {
            byte[] code = ((Stored) call.target()).code;
            if (code.length == 0) {
                throw Refusal.notFound();
            }
            return Reply.bytes(200, "application/octet-stream", code);
        });
    }

    static boolean isLevelOf(String kind, String level) {
        return level.matches(kind.equals("opa") ? "advisory|mandatory" : "advisory|soft-mandatory|hard-mandatory");
    }

    private Reply create(Call call) {
        Resource organization = call.target();
        Input input = call.input(TYPE);
        Attributes attributes = check(null, input);
        organization.checkNameFree(TYPE, attributes.text("name"), null);
        List<Resource> sets = input.many(PolicySets.TYPE, PolicySets.TYPE, organization);
        sets.forEach(set -> PolicySets.checkMembers(set, List.of(attributes)));
        Stored policy = world.add(organization, new Stored(world.newId("pol")));
        String self = "/policies/" + policy.id();
        String file = attributes.text("name") + (attributes.text("kind").equals("opa") ? ".rego" : ".sentinel");
        policy.setAll(attributes)
                .set("updated-at", null)
                .compute("enforce", () -> List.of(object("path", file, "mode", policy.get(LEVEL))))
                .compute(
                        "policy-set-count",
                        () -> policy.related(PolicySets.TYPE).size())
                .relate("organization", organization)
                .computeMany(
                        PolicySets.TYPE,
                        () -> organization.children(PolicySets.TYPE, set -> set.refersTo(TYPE, policy)))
                .link("upload", self + "/upload")
                .computeLink("download", () -> policy.code.length == 0 ? null : Request.API + self + "/download");
        sets.forEach(set -> set.addRelated(TYPE, List.of(policy)));
        return call.created(policy);
    }

    private static Attributes check(@Nullable Resource existing, Input input) {
        Map<String, Value> given = new HashMap<>(input.attributes());
        input.attribute("enforce")
                .flatMap(deprecated -> deprecated.find("[0].mode"))
                .ifPresent(mode -> given.putIfAbsent(LEVEL, mode));
        if (existing != null) {
            given.keySet().removeAll(Set.of("name", "kind"));
        }
        Attributes attributes = SCHEMA.merge(existing, given);
        if (!isLevelOf(attributes.text("kind"), attributes.text(LEVEL))) {
            throw Refusal.invalid(LEVEL, "is not included in the list");
        }
        if (attributes.text("kind").equals("opa") == attributes.text("query").isEmpty()) {
            throw Refusal.invalid("query", "must be given for an OPA policy, and for no other");
        }
        return attributes;
    }
}
