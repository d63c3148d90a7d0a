package dev.waybill.testkit.internal.tfe.checks;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Webhooks;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Run tasks and their attachment to workspaces. {@link TaskStages} runs them. */
public final class Tasks implements Area {
    static final String ATTACHED = "workspace-tasks";
    static final List<String> STAGES = List.of("pre_plan", "post_plan", "pre_apply", "post_apply");

    private static final String TYPE = "tasks";
    private static final Schema TASK = new Schema()
            .text("name", Schema.NAME)
            .text("url", Webhooks.URL)
            .texts("description", "hmac-key")
            .choice("category", "task")
            .flags(true, "enabled")
            .required("name", "url");
    private static final Schema GLOBAL = new Schema()
            .flags(false, "enabled")
            .list("stages", STAGES.toArray(String[]::new))
            .choice("enforcement-level", "advisory", "mandatory");
    private static final Schema ATTACHMENT = new Schema()
            .text("enforcement-level", "advisory|mandatory")
            .text("stage", String.join("|", STAGES))
            .list("stages", STAGES.toArray(String[]::new))
            .required("enforcement-level");

    private final World world;

    public Tasks(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/tasks",
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on("POST /organizations/{}/tasks", call -> call.created(save(call.target(), null, call.input(TYPE))));
        router.lacks("GET /tasks/integrations");
        router.on("GET /tasks/{}", Call::show);
        router.on("PATCH /tasks/{}", call -> call.ok(save(call.target().owner(), call.target(), call.input(TYPE))));
        router.on("DELETE /tasks/{}", Call::delete);
        router.on(
                "GET /tasks/{}/relationships/" + ATTACHED,
                call -> call.page(ATTACHED, call.target().related(ATTACHED)));
        router.on(
                "GET /workspaces/{}/tasks",
                call -> call.page(ATTACHED, call.target().children(ATTACHED)));
        router.on("POST /workspaces/{}/tasks", this::attach);
        String attachment = " /workspaces/{}/tasks/{" + ATTACHED + "}";
        router.on("GET" + attachment, Call::show);
        router.on(
                "PATCH" + attachment,
                call -> call.ok(call.owned().setAll(attachment(call.target(), call.input(ATTACHED)))));
        router.on("DELETE" + attachment, Call::delete);
    }

    private Resource save(Resource organization, @Nullable Resource existing, Input input) {
        Attributes attributes = TASK.merge(existing, input.attributes());
        Attributes global = GLOBAL.merge(
                existing == null ? null : existing.nested("global-configuration"),
                input.nested("global-configuration"));
        organization.checkNameFree(TYPE, attributes.text("name"), existing);
        Resource task = existing != null
                ? existing
                : world.add(organization, TYPE, "task")
                        .set("created-at", world.timeline.stamp())
                        .compute("hmac-key", () -> null)
                        .relate("organization", organization)
                        .relateAll(ATTACHED, List.of());
        return task.setAll(attributes)
                .set("global-configuration", global.values)
                .set("updated-at", world.timeline.stamp());
    }

    private Reply attach(Call call) {
        Resource workspace = call.target();
        Input input = call.input(ATTACHED);
        Resource task = input.required("task", TYPE, workspace.owner());
        Attributes attributes = attachment(null, input);
        if (!workspace.children(ATTACHED, other -> other.refersTo("task", task)).isEmpty()) {
            throw Refusal.invalid("task", "has already been taken");
        }
        Resource attached = world.add(workspace, ATTACHED, "wstask");
        attached.setAll(attributes)
                .set("created-at", world.timeline.stamp())
                .relate("task", task)
                .relate("workspace", workspace)
                .link("self", "/workspaces/" + workspace.id() + "/tasks/" + attached.id());
        task.addRelated(ATTACHED, List.of(attached));
        world.removeWith(task, attached);
        return call.created(attached);
    }

    /** The deprecated {@code stage} always shows the first of {@code stages}. */
    private Attributes attachment(@Nullable Resource existing, Input input) {
        Attributes attributes = ATTACHMENT.merge(existing, input.attributes());
        List<String> stages =
                input.attribute("stages").isEmpty() && input.attribute("stage").isPresent()
                        ? List.of(input.text("stage"))
                        : attributes.strings("stages");
        stages = stages.isEmpty() ? List.of("post_plan") : stages;
        attributes.values.putAll(
                object("stages", stages, "stage", stages.get(0), "updated-at", world.timeline.stamp()));
        return attributes;
    }
}
