package dev.waybill.testkit.internal.tfe.organizations;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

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
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Projects. A workspace belongs to its organization and refers to its project, so that it can move. */
public final class Projects implements Area {
    public static final String ACTIVITY_DURATION = "[1-9]\\d{0,3}[dh]";
    private static final String TYPE = "projects";
    private static final String MODE = "default-execution-mode";
    private static final Schema SCHEMA = new Schema()
            .text("name", "[\\w-][\\w -]{1,38}[\\w-]")
            .text("description", 256)
            .text("auto-destroy-activity-duration", ACTIVITY_DURATION)
            .choice(MODE, "remote", "local", "agent")
            .required("name");
    private static final Value PERMISSIONS = Documents.allowing(
            "read update destroy create-workspace move-workspace read-teams manage-tags manage-teams manage-varsets");

    private final World world;
    private final Tags tags;

    public Projects(World world, Tags tags) {
        this.world = world;
        this.tags = tags;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /organizations/{}/projects", this::list);
        router.on("POST /organizations/{}/projects", call -> call.created(save(call.target(), null, call.input(TYPE))));
        router.on("GET /projects/{}", Call::show);
        router.on("PATCH /projects/{}", call -> call.ok(save(call.target().owner(), call.target(), call.input(TYPE))));
        router.on("DELETE /projects/{}", this::delete);
        router.on("POST /projects/{}/relationships/workspaces", this::moveWorkspaces);
    }

    Resource createDefault(Resource organization) {
        return save(
                organization,
                null,
                new Input(world, Value.of(Map.of("attributes", Map.of("name", "Default Project")))));
    }

    /** The project, or its organization if the project has no execution mode of its own. */
    public static Resource executionDefaults(Resource project) {
        return project.nested("setting-overwrites").flag(MODE) ? project : project.owner();
    }

    private Reply list(Call call) {
        List<String> names = call.queryList("filter[names]");
        Predicate<Resource> tagged = Tags.bindingFilter(call);
        List<Resource> found = call.target()
                .children(
                        TYPE,
                        project -> tagged.test(project)
                                && (names.isEmpty()
                                        ? call.finds("q", project.name())
                                        : names.stream().anyMatch(project.name()::equalsIgnoreCase)));
        return call.page(TYPE, call.sorted(found, "name"));
    }

    private Resource save(Resource organization, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        Map<String, String> bindings = Tags.bindings(input.entries("tag-bindings"));
        Optional<Resource> pool = AgentPools.defaultPool(input, attributes, existing, organization);
        boolean ownMode = Optional.ofNullable(input.nested("setting-overwrites").get(MODE))
                .map(Value::asBoolean)
                .orElse(input.attribute(MODE).isPresent()
                        || (existing != null
                                && existing.nested("setting-overwrites").flag(MODE)));

        Resource project = existing == null ? add(organization) : existing;
        if (input.relates("tag-bindings")) {
            tags.bind(project, bindings);
        }
        return project.setAll(attributes)
                .set("setting-overwrites", object(MODE, ownMode, "default-agent-pool", ownMode))
                .relate("default-agent-pool", pool.orElse(null));
    }

    private Resource add(Resource organization) {
        Resource project = world.add(organization, TYPE, "prj");
        return project.set("created-at", world.timeline.stamp())
                .set("permissions", PERMISSIONS)
                .compute(MODE, () -> executionDefaults(project).text(MODE))
                .compute("workspace-count", () -> workspacesOf(project).size())
                .compute("team-count", () -> project.children("team-projects").size())
                .relate("organization", organization)
                .relateByLink("tag-bindings", "/tag-bindings")
                .computeMany("effective-tag-bindings", () -> Tags.effective(project));
    }

    private Reply delete(Call call) {
        Resource project = call.target();
        if (project.owner().refersTo("default-project", project)) {
            throw Refusal.unprocessable("The default project cannot be deleted");
        }
        if (!workspacesOf(project).isEmpty()) {
            throw Refusal.unprocessable("Project cannot be deleted while it contains workspaces");
        }
        project.owner()
                .children("varsets", set -> set.refersTo("parent", project))
                .forEach(world::remove);
        return call.delete();
    }

    private Reply moveWorkspaces(Call call) {
        List<String> missing = call.inputs("workspaces").stream()
                .map(Input::id)
                .filter(id -> world.find("workspaces", id)
                        .filter(found ->
                                found.owner().is(call.target().owner()) && call.caller.may(Right.MOVE_WORKSPACE, found))
                        .isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            throw Refusal.of(
                    403,
                    "forbidden",
                    "Workspace(s) not found, or you are not authorized to move them: " + String.join(", ", missing));
        }
        call.listed("workspaces").forEach(workspace -> workspace.relate("project", call.target()));
        return Reply.empty(204);
    }

    private static List<Resource> workspacesOf(Resource project) {
        return project.owner().children("workspaces", workspace -> workspace.refersTo("project", project));
    }
}
