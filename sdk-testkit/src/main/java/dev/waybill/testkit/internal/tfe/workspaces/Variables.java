package dev.waybill.testkit.internal.tfe.workspaces;

import dev.waybill.core.internal.Digests;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables of workspaces and of variable sets. */
public final class Variables implements Area {
    public static final String TYPE = "vars";

    private static final Schema SCHEMA = new Schema()
            .text("key", 128)
            .text("value", 256 * 1024)
            .text("description", 512)
            .text("category", "terraform|env")
            .flags(false, "hcl", "sensitive")
            .required("key", "category");

    private final World world;

    public Variables(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        for (String path : List.of("/workspaces/{}/vars", "/varsets/{}/relationships/vars")) {
            router.on("POST " + path, call -> call.created(create(call.target(), call.input(TYPE))));
            router.on("GET " + path + "/{}", Call::show);
            router.on("PATCH " + path + "/{}", this::update);
            router.on("DELETE " + path + "/{}", Call::delete);
        }
        router.on(
                "GET /workspaces/{}/vars", call -> call.all(TYPE, call.target().children(TYPE)));
        router.on(
                "GET /workspaces/{}/all-vars",
                call -> call.all(
                        TYPE,
                        sources(call.target())
                                .flatMap(source -> source.children(TYPE).stream())
                                .toList()));
        router.on("PATCH /workspaces/{}/relationships/vars", this::updateSeveral);
        router.on(
                "GET /varsets/{}/relationships/vars",
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on(
                "GET /workspaces/{}/varsets/{}/relationships/vars",
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on("GET /workspaces/{}/varsets/{}/relationships/vars/{}", Call::show);
        router.on("GET /vars", this::listByNames);
        router.on(
                "POST /vars",
                call -> call.created(create(
                        call.permitted(call.input(TYPE).required("workspace", "workspaces")), call.input(TYPE))));
        router.on("PATCH /vars/{}", this::update);
        router.on("DELETE /vars/{}", Call::delete);
    }

    /** Checks variables that are to be added together to those that a set has. */
    static List<Attributes> checkAll(List<Resource> present, List<Input> inputs) {
        List<Attributes> checked = new ArrayList<>(present);
        for (Input input : inputs) {
            Attributes variable = SCHEMA.merge(null, input.attributes());
            checkKey(variable, checked);
            checked.add(variable);
        }
        return checked.subList(present.size(), checked.size());
    }

    public Resource add(Resource owner, Attributes attributes) {
        Resource variable = world.add(owner, TYPE, "var");
        variable.set("created-at", world.timeline.stamp())
                .compute("value", () -> variable.flag("sensitive") ? null : variable.text("value"))
                .relate("configurable", owner);
        if (owner.type.equals("workspaces")) {
            variable.relate("workspace", owner).link("self", "/workspaces/" + owner.id() + "/vars/" + variable.id());
        } else {
            variable.relate("varset", owner);
        }
        return store(variable, attributes);
    }

    /** The values that a run gets. Its own variables beat the workspace's, but not a priority set's. */
    public static Map<String, String> inForce(Resource workspace, String category, Map<String, String> ofRun) {
        Map<String, String> values = new LinkedHashMap<>();
        sources(workspace).forEachOrdered(source -> {
            for (Resource variable : source.children(
                    TYPE, candidate -> candidate.text("category").equals(category))) {
                boolean literal = category.equals("env") || variable.flag("hcl");
                values.put(variable.text("key"), literal ? variable.text("value") : quote(variable.text("value")));
            }
            if (source.is(workspace)) {
                values.putAll(ofRun);
            }
        });
        return Collections.unmodifiableMap(values);
    }

    /** From the weakest to the strongest: a narrower set wins, unless both have priority, and then the first name. */
    private static Stream<Resource> sources(Resource workspace) {
        List<Resource> sets = VariableSets.applying(workspace);
        Comparator<Resource> narrowLast = Comparator.<Resource, Boolean>comparing(set -> !set.flag("global"))
                .thenComparing(set -> !set.refersTo("parent", workspace.owner()))
                .thenComparing(set -> !set.flag("global") && set.refersTo("workspaces", workspace));
        Comparator<Resource> firstNameLast =
                Comparator.comparing(Resource::name).reversed();
        Stream<Resource> ordinary =
                sets.stream().filter(set -> !set.flag("priority")).sorted(narrowLast.thenComparing(firstNameLast));
        Stream<Resource> priority = sets.stream()
                .filter(set -> set.flag("priority"))
                .sorted(narrowLast.reversed().thenComparing(firstNameLast));
        return Stream.of(ordinary, Stream.of(workspace), priority).flatMap(Function.identity());
    }

    private static String quote(String text) {
        StringBuilder literal = new StringBuilder("\"");
        text.replace("${", "$${").replace("%{", "%%{").chars().forEach(c -> {
            if (c < ' ' || c == '"' || c == '\\') {
                literal.append(c < ' ' ? "\\u" + HexFormat.of().toHexDigits((char) c) : "\\" + (char) c);
            } else {
                literal.append((char) c);
            }
        });
        return literal.append('"').toString();
    }

    private Resource create(Resource owner, Input input) {
        return add(owner, check(owner, null, input));
    }

    private Reply update(Call call) {
        Resource variable = call.owned();
        return call.ok(store(variable, check(variable.owner(), variable, call.input(TYPE))));
    }

    private Reply updateSeveral(Call call) {
        Map<Resource, Attributes> edits = new LinkedHashMap<>();
        for (Input input : call.inputs(TYPE)) {
            Resource variable = Optional.of(input.resolve(TYPE))
                    .filter(found -> found.owner().is(call.target()))
                    .orElseThrow(Refusal::notFound);
            edits.put(variable, check(call.target(), variable, input));
        }
        edits.forEach(this::store);
        return Reply.empty(204);
    }

    private Reply listByNames(Call call) {
        return call.all(
                TYPE,
                world
                        .root
                        .children(
                                "organizations",
                                organization -> call.allows("filter[organization][name]", organization.name()))
                        .stream()
                        .flatMap(organization -> organization.children("workspaces").stream())
                        .filter(workspace -> call.allows("filter[workspace][name]", workspace.name()))
                        .flatMap(workspace -> workspace.children(TYPE).stream())
                        .toList());
    }

    private static Attributes check(Resource owner, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        if (existing != null && existing.flag("sensitive") && !attributes.flag("sensitive")) {
            throw Refusal.invalid("sensitive", "cannot be changed from true to false on saved records");
        }
        checkKey(attributes, owner.children(TYPE, other -> !other.is(existing)));
        return attributes;
    }

    private static void checkKey(Attributes variable, List<? extends Attributes> others) {
        if (!variable.text("key").matches("[^\\s=\\p{Cntrl}]+")) {
            throw Refusal.invalid("key", "is invalid");
        }
        if (others.stream()
                .anyMatch(other -> other.text("key").equals(variable.text("key"))
                        && other.text("category").equals(variable.text("category")))) {
            throw Refusal.invalid("key", "has already been taken");
        }
    }

    private Resource store(Resource variable, Attributes attributes) {
        if (!variable.values.entrySet().containsAll(attributes.values.entrySet())) {
            variable.set("version-id", Digests.sha256Hex(world.randomText(16)));
        }
        return variable.setAll(attributes);
    }
}
