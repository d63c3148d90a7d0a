package dev.waybill.testkit.internal.tfe.organizations;

import static java.util.Objects.requireNonNull;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flat tags, which an organization shares among its workspaces, and key-value bindings, which projects pass down. */
public final class Tags implements Area {
    private static final String BINDINGS = "tag-bindings";
    private static final String EFFECTIVE = "effective-tag-bindings";
    private static final int MAX_BINDINGS = 10;
    private static final Schema BINDING = new Schema()
            .text("key", "(?!hcp?:)[\\p{L}\\p{N} _.=+@:-]{1,128}")
            .text("value", "[\\p{L}\\p{N} _.=+@:-]{0,256}")
            .required("key");

    private final World world;

    public Tags(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/tags",
                call -> call.page(
                        "tags",
                        call.target()
                                .children(
                                        "tags",
                                        tag -> call.finds("q", tag.name())
                                                && world.find("workspaces", call.query("filter[exclude][taggable][id]"))
                                                        .filter(excluded ->
                                                                of(excluded).contains(tag))
                                                        .isEmpty())));
        router.on("DELETE /organizations/{}/tags", call -> {
            new LinkedHashSet<>(call.listed("tags")).forEach(world::remove);
            return Reply.empty(204);
        });
        router.on("POST /tags/{}/relationships/workspaces", call -> {
            call.listed("workspaces")
                    .forEach(
                            workspace -> attach(workspace, List.of(call.target().name())));
            return Reply.empty(204);
        });
        router.on(
                "GET /workspaces/{}/relationships/tags",
                call -> call.page(
                        "tags",
                        of(call.target()).stream()
                                .filter(tag -> call.finds("name", tag.name()))
                                .toList()));
        router.on("POST /workspaces/{}/relationships/tags", call -> {
            attach(call.target(), names(call.inputs("tags")));
            return Reply.empty(204);
        });
        router.on("DELETE /workspaces/{}/relationships/tags", this::detach);
        for (String owner : List.of("/workspaces/{}/", "/projects/{}/")) {
            router.on("GET " + owner + BINDINGS, Tags::listBindings);
            router.on("GET " + owner + "relationships/" + BINDINGS, Tags::listBindings);
            router.on("GET " + owner + EFFECTIVE, call -> call.all(EFFECTIVE, effective(call.target())));
            router.on("PATCH " + owner + BINDINGS, call -> {
                addBindings(call);
                return listBindings(call);
            });
            router.on("POST " + owner + "relationships/" + BINDINGS, call -> {
                addBindings(call);
                return Reply.empty(204);
            });
            router.on("PATCH " + owner + "relationships/" + BINDINGS, call -> {
                bind(call.target(), bindings(call.inputs(BINDINGS)));
                return Reply.empty(204);
            });
        }
    }

    public static List<Resource> of(Resource workspace) {
        return workspace.unlisted("tags");
    }

    public static List<String> namesOf(Resource workspace) {
        return of(workspace).stream().map(Resource::name).toList();
    }

    /** The checked names of tags given by id or by name. */
    public List<String> names(List<Input> tags) {
        return tags.stream()
                .map(tag -> checkName(
                        tag.id().isEmpty()
                                ? tag.text("name")
                                : world.get("tags", tag.id()).name()))
                .toList();
    }

    public static String checkName(String name) {
        if (!name.matches("[A-Za-z0-9:_-]{1,255}")) {
            throw Refusal.invalid(
                    "name", "of a tag may hold up to 255 letters, digits, colons, hyphens and underscores");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    public void attach(Resource workspace, List<String> names) {
        Resource organization = workspace.owner();
        Set<Resource> tags = new LinkedHashSet<>(of(workspace));
        names.forEach(name -> tags.add(organization.child("tags", name).orElseGet(() -> addTag(organization, name))));
        workspace.relateUnlisted("tags", tags);
    }

    /** Checks bindings as a request embeds them. */
    public static Map<String, String> bindings(List<Input> entries) {
        Map<String, String> bindings = new LinkedHashMap<>();
        for (Input entry : entries) {
            Attributes binding = BINDING.merge(null, entry.attributes());
            bindings.put(binding.text("key"), binding.text("value"));
        }
        return checkCount(bindings);
    }

    /** Makes these the owner's only bindings. */
    public void bind(Resource owner, Map<String, String> bindings) {
        owner.children(BINDINGS, binding -> !bindings.containsKey(binding.text("key")))
                .forEach(world::remove);
        bindings.forEach((key, value) -> owner
                .children(BINDINGS, binding -> binding.text("key").equals(key))
                .stream()
                .findFirst()
                .orElseGet(() ->
                        world.add(owner, BINDINGS, "tb").set("key", key).set("created-at", world.timeline.stamp()))
                .set("value", value));
    }

    /** A workspace's own binding hides its project's of the same key. */
    public static List<Resource> effective(Resource owner) {
        Map<String, Resource> byKey = new LinkedHashMap<>();
        Stream.concat(owner.one("project").stream(), Stream.of(owner))
                .flatMap(source -> source.children(BINDINGS).stream())
                .forEach(binding -> {
                    Resource view = new Resource(EFFECTIVE, binding.id() + "-" + owner.id())
                            .set("key", binding.get("key"))
                            .set("value", binding.get("value"));
                    byKey.put(
                            binding.text("key"),
                            binding.owner().is(owner) ? view : view.relate("inherited-from", binding.owner()));
                });
        return List.copyOf(byKey.values());
    }

    /** The test that {@code filter[tagged][N][key]} and {@code [value]} ask for. */
    public static Predicate<Resource> bindingFilter(Call call) {
        Predicate<Resource> filter = any -> true;
        for (String parameter : call.request.query().keySet()) {
            if (parameter.matches("filter\\[tagged]\\[\\d+]\\[key]")) {
                String value = call.query(parameter.replace("[key]", "[value]"));
                filter = filter.and(owner -> effective(owner).stream()
                        .anyMatch(binding -> binding.text("key").equals(call.query(parameter))
                                && (value.isEmpty() || binding.text("value").equals(value))));
            }
        }
        return filter;
    }

    private Resource addTag(Resource organization, String name) {
        Resource tag = world.add(organization, "tags", "tag");
        return tag.set("name", name)
                .set("created-at", world.timeline.stamp())
                .relate("organization", organization)
                .compute("instance-count", () -> taggedWith(tag).size());
    }

    private static List<Resource> taggedWith(Resource tag) {
        return tag.owner().children("workspaces", workspace -> of(workspace).contains(tag));
    }

    private Reply detach(Call call) {
        Resource workspace = call.target();
        List<Input> given = call.inputs("tags");
        Map<Boolean, List<Resource>> leaving = of(workspace).stream()
                .collect(Collectors.partitioningBy(tag -> given.stream()
                        .anyMatch(entry -> entry.id().equals(tag.id())
                                || entry.text("name").equalsIgnoreCase(tag.name()))));
        workspace.relateUnlisted("tags", requireNonNull(leaving.get(false)));
        requireNonNull(leaving.get(true)).stream()
                .filter(tag -> taggedWith(tag).isEmpty())
                .forEach(world::remove);
        return Reply.empty(204);
    }

    private void addBindings(Call call) {
        Map<String, String> bindings = new LinkedHashMap<>();
        call.target().children(BINDINGS).forEach(binding -> bindings.put(binding.text("key"), binding.text("value")));
        bindings.putAll(bindings(call.inputs(BINDINGS)));
        bind(call.target(), checkCount(bindings));
    }

    private static Reply listBindings(Call call) {
        return call.all(BINDINGS, call.target().children(BINDINGS));
    }

    private static Map<String, String> checkCount(Map<String, String> bindings) {
        if (bindings.size() > MAX_BINDINGS) {
            throw Refusal.invalid(BINDINGS, "may not be more than " + MAX_BINDINGS);
        }
        return bindings;
    }
}
