package dev.waybill.testkit.internal.tfe.runs;

import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.util.stream.Stream;

/** Run triggers: an apply in the source workspace queues a run in the trigger's own. */
public final class RunTriggers implements Area {
    private static final String TYPE = "run-triggers";
    private static final int MAX_SOURCES = 20;

    private final World world;
    private final Runs runs;

    public RunTriggers(World world, Runs runs) {
        this.world = world;
        this.runs = runs;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /workspaces/{}/run-triggers",
                call -> call.page(
                        TYPE,
                        switch (call.query("filter[run-trigger][type]")) {
                            case "inbound" -> call.target().children(TYPE);
                            case "outbound" -> call.target().unlisted(TYPE);
                            default ->
                                throw Refusal.badRequest("filter[run-trigger][type] must be inbound or outbound");
                        }));
        router.on("POST /workspaces/{}/run-triggers", this::create);
        router.on("GET /run-triggers/{}", Call::show);
        router.on("DELETE /run-triggers/{}", Call::delete);
    }

    public void fire(Run applied) {
        for (Resource trigger : applied.workspace().unlisted(TYPE)) {
            if (!passedThrough(applied, trigger.owner())) {
                runs.queueTriggered(trigger.owner(), applied);
            }
        }
    }

    /** Simulated runs take no time, so a ring of auto-applying triggers would otherwise never end. */
    private static boolean passedThrough(Resource run, Resource workspace) {
        return run.owner().is(workspace)
                || run.one("triggering-run")
                        .filter(earlier -> passedThrough(earlier, workspace))
                        .isPresent();
    }

    private Reply create(Call call) {
        Resource workspace = call.target();
        Resource source =
                call.require(Right.READ_RUNS, call.input(TYPE).required("sourceable", "workspaces", workspace.owner()));
        if (source.is(workspace)) {
            throw Refusal.invalid("sourceable", "cannot be the workspace itself");
        }
        if (!workspace
                .children(TYPE, trigger -> trigger.refersTo("sourceable", source))
                .isEmpty()) {
            throw Refusal.invalid("sourceable", "has already been taken");
        }
        if (workspace.children(TYPE).size() >= MAX_SOURCES) {
            throw Refusal.unprocessable("A workspace can have at most " + MAX_SOURCES + " source workspaces");
        }
        Resource trigger = world.add(workspace, TYPE, "rt")
                .set("created-at", world.timeline.stamp())
                .compute("workspace-name", workspace::name)
                .compute("sourceable-name", source::name)
                .relate("workspace", workspace)
                .relate("sourceable", source);
        source.relateUnlisted(
                TYPE,
                Stream.concat(source.unlisted(TYPE).stream(), Stream.of(trigger))
                        .toList());
        world.removeWith(source, trigger);
        return call.created(trigger);
    }
}
