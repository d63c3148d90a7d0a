package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.teams.WorkspaceAccess;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One list of a workspace, reduced to a map from key to variant so that a property can be stated once for all of them.
 * Reading, adding and removing go straight to the fake server, as a person, and use none of the sync's code.
 */
record ModelSection(
        String name,
        List<String> variants,
        BiConsumer<WorkspaceSpec.Builder, Map<String, String>> declare,
        Supplier<Map<String, Member>> read,
        BiConsumer<String, String> add,
        BiConsumer<String, Member> remove) {
    static final List<String> KEYS = List.of("k0", "k1", "k2", "k3");
    private static final List<String> PRESENT = List.of("present");

    record Member(String id, String variant) {}

    /** Creates the teams, tasks, sets and workspaces that the keys stand for. */
    static List<ModelSection> all(WorkspaceScene scene) {
        return new Maker(scene).all();
    }

    private static final class Maker {
        private final WorkspaceScene scene;
        private final Map<String, String> ids = new HashMap<>();
        private final Map<String, String> keysById = new HashMap<>();

        Maker(WorkspaceScene scene) {
            this.scene = scene;
            for (String collection : List.of("teams", "tasks", "varsets", "workspaces")) {
                for (String key : KEYS) {
                    String id = scene.create(collection, key);
                    ids.put(collection + key, id);
                    keysById.put(id, key);
                }
            }
        }

        List<ModelSection> all() {
            return List.of(
                    variables(),
                    tags(),
                    teamAccess(),
                    runTasks(),
                    notifications(),
                    runTriggers(),
                    variableSets(),
                    consumers());
        }

        /** A sensitive variable's variant is the value that a run is given, so the test starts one before it reads. */
        private ModelSection variables() {
            String path = "/workspaces/{}/vars";
            return new ModelSection(
                    "variables",
                    List.of("one", "two", "secret-one", "secret-two"),
                    (spec, members) -> spec.terraformVariables(each(
                            members,
                            (key, value) -> value.startsWith("secret")
                                    ? VariableSpec.sensitive(key, Secret.of(value))
                                    : VariableSpec.of(key, value))),
                    () -> read(
                            path,
                            item -> text(item, "key"),
                            item -> item.get("attributes.sensitive").asBoolean()
                                    ? scene.variablesOfLastRun()
                                            .getOrDefault(text(item, "key"), "")
                                            .replace("\"", "")
                                    : text(item, "value").replace("secret", "exposed")),
                    (key, value) -> scene.personSends(
                            "POST",
                            path,
                            resource(
                                    "vars",
                                    Map.of(
                                            "key",
                                            key,
                                            "value",
                                            value,
                                            "category",
                                            "terraform",
                                            "sensitive",
                                            value.startsWith("secret")))),
                    deleteAt(path));
        }

        private ModelSection tags() {
            String path = "/workspaces/{}/relationships/tags";
            return new ModelSection(
                    "tags",
                    PRESENT,
                    (spec, members) -> spec.tags(members.keySet()),
                    () -> read(path, item -> text(item, "name"), item -> "present"),
                    (key, unused) -> scene.personSends("POST", path, List.of(resource("tags", Map.of("name", key)))),
                    (key, unused) -> scene.personSends("DELETE", path, List.of(resource("tags", Map.of("name", key)))));
        }

        private ModelSection teamAccess() {
            return new ModelSection(
                    "team access",
                    List.of("read", "admin", "custom"),
                    (spec, members) -> spec.teamAccess(each(
                            members,
                            (key, level) -> WorkspaceAccessSpec.of(Ref.byName(key), WorkspaceAccess.of(level)))),
                    () -> read(
                            "/team-workspaces?filter[workspace][id]={}", related("team"), item -> text(item, "access")),
                    (key, level) -> scene.personSends(
                            "POST",
                            "/team-workspaces",
                            link(resource("team-workspaces", Map.of("access", level)), "team", "teams", key)
                                    .with("relationships.workspace.data", identifier("workspaces", scene.id()))),
                    deleteAt("/team-workspaces"));
        }

        private ModelSection runTasks() {
            String path = "/workspaces/{}/tasks";
            return new ModelSection(
                    "run tasks",
                    List.of("advisory", "mandatory"),
                    (spec, members) -> spec.runTasks(each(
                            members,
                            (key, level) -> RunTaskSpec.of(Ref.byId(ids.get("tasks" + key)))
                                    .withEnforcement(TaskEnforcementLevel.of(level)))),
                    () -> read(path, related("task"), item -> text(item, "enforcement-level")),
                    (key, level) -> scene.personSends(
                            "POST",
                            path,
                            link(
                                    resource("workspace-tasks", Map.of("enforcement-level", level)),
                                    "task",
                                    "tasks",
                                    key)),
                    deleteAt(path));
        }

        private ModelSection notifications() {
            String type = "notification-configurations";
            return new ModelSection(
                    "notifications",
                    List.of("http://127.0.0.1/one", "http://127.0.0.1/two"),
                    (spec, members) -> spec.notifications(each(
                            members,
                            (key, url) -> NotificationSpec.webhook(
                                            key, NotificationDestination.GENERIC, URI.create(url))
                                    .withToken(Secret.of("t")))),
                    () -> read("/workspaces/{}/" + type, item -> text(item, "name"), item -> text(item, "url")),
                    (key, url) -> scene.personSends(
                            "POST",
                            "/workspaces/{}/" + type,
                            resource(type, Map.of("name", key, "url", url, "destination-type", "generic"))),
                    deleteAt("/" + type));
        }

        private ModelSection runTriggers() {
            String path = "/workspaces/{}/run-triggers";
            return new ModelSection(
                    "run triggers",
                    PRESENT,
                    (spec, members) -> spec.runTriggers(refs(members)),
                    () -> read(path + "?filter[run-trigger][type]=inbound", related("sourceable"), item -> "present"),
                    (key, unused) ->
                            scene.personSends("POST", path, link(Value.emptyMap(), "sourceable", "workspaces", key)),
                    deleteAt("/run-triggers"));
        }

        private ModelSection variableSets() {
            BiConsumer<String, String> send = (method, key) -> scene.personSends(
                    method,
                    "/varsets/" + ids.get("varsets" + key) + "/relationships/workspaces",
                    List.of(identifier("workspaces", scene.id())));
            return new ModelSection(
                    "variable sets",
                    PRESENT,
                    (spec, members) -> spec.variableSets(refs(members)),
                    () -> read("/workspaces/{}/varsets", item -> text(item, "name"), item -> "present"),
                    (key, unused) -> send.accept("POST", key),
                    (key, unused) -> send.accept("DELETE", key));
        }

        private ModelSection consumers() {
            String path = "/workspaces/{}/relationships/remote-state-consumers";
            BiConsumer<String, String> send = (method, key) ->
                    scene.personSends(method, path, List.of(identifier("workspaces", ids.get("workspaces" + key))));
            return new ModelSection(
                    "state consumers",
                    PRESENT,
                    (spec, members) -> spec.shareStateWith(refs(members)),
                    () -> read(path, item -> text(item, "name"), item -> "present"),
                    (key, unused) -> send.accept("POST", key),
                    (key, unused) -> send.accept("DELETE", key));
        }

        private Map<String, Member> read(String path, Function<Value, String> key, Function<Value, String> variant) {
            Map<String, Member> members = new TreeMap<>();
            for (Value item : scene.list(path)) {
                if (members.put(key.apply(item), new Member(item.get("id").asString(), variant.apply(item))) != null) {
                    throw new AssertionError(path + " has two members with the key " + key.apply(item));
                }
            }
            return members;
        }

        private BiConsumer<String, Member> deleteAt(String path) {
            return (key, member) -> scene.fake
                    .person()
                    .request("DELETE", path.replace("{}", scene.id()) + "/" + member.id(), Value.NULL);
        }

        private Function<Value, String> related(String relationship) {
            return item -> keysById.get(
                    item.get("relationships." + relationship + ".data.id").asString());
        }

        private Value link(Value resource, String relationship, String type, String key) {
            return resource.with("relationships." + relationship + ".data", identifier(type, ids.get(type + key)));
        }

        private static Map<String, String> identifier(String type, String id) {
            return Map.of("type", type, "id", id);
        }

        private static Value resource(String type, Map<String, ?> attributes) {
            return Value.of(Map.of("type", type, "attributes", attributes));
        }

        private static String text(Value item, String attribute) {
            return item.get("attributes." + attribute).asString();
        }

        private static List<Ref> refs(Map<String, String> members) {
            return members.keySet().stream().map(Ref::byName).toList();
        }

        private static <T> List<T> each(Map<String, String> members, BiFunction<String, String, T> make) {
            return members.entrySet().stream()
                    .map(member -> make.apply(member.getKey(), member.getValue()))
                    .toList();
        }
    }
}
