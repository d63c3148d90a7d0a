package dev.waybill.testkit.internal.tfe.runs;

import static java.util.Objects.requireNonNull;

import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.Timeline;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What people do to runs. An action is accepted at once and takes effect a step later. */
public final class RunActions implements Area {
    private static final Duration COOL_OFF = Duration.ofMinutes(1);
    private static final String EVENTS = "run-events";
    private static final String COMMENTS = "comments";

    private final World world;
    private final RunSteps steps;

    public RunActions(World world, RunSteps steps) {
        this.world = world;
        this.steps = steps;
    }

    @Override
    public void addRoutes(Router router) {
        action(router, "apply", "confirmed", Run::isConfirmable, this::confirm);
        action(router, "discard", "discarded", Run::isDiscardable, (run, user) -> end(run, "discarded"));
        action(router, "cancel", "canceled", Run::isCancelable, this::cancel);
        action(
                router,
                "force-cancel",
                "force_canceled",
                run -> run.isForceCancelable(world.timeline.now()),
                (run, user) -> {
                    run.stamp("force_canceled", world.timeline.stamp());
                    steps.finish(run, "canceled");
                });
        router.on("POST /runs/{}/actions/force-execute", this::forceExecute);
        router.on(
                "GET /runs/{}/run-events",
                call -> call.all(EVENTS, call.target().children(EVENTS)));
        router.on("GET /run-events/{}", Call::show);
        router.on(
                "GET /runs/{}/comments",
                call -> call.page(COMMENTS, call.target().children(COMMENTS)));
        router.on("GET /comments/{}", Call::show);
        router.on("POST /runs/{}/comments", call -> {
            String body = call.input(COMMENTS).text("body");
            if (body.isEmpty()) {
                throw Refusal.invalid("body", "can't be blank");
            }
            return call.created(addEvent(call, "commented", body).one("comment").orElseThrow());
        });
    }

    private void action(
            Router router, String name, String event, Predicate<Run> allowed, BiConsumer<Run, Resource> effect) {
        router.on("POST /runs/{}/actions/" + name, call -> {
            Run run = (Run) call.target();
            String comment = Documents.text(call.body(), "comment");
            if (!allowed.test(run)) {
                throw Refusal.transition("The run is " + run.status() + " and does not accept " + name + " now");
            }
            addEvent(call, event, comment);
            effect.accept(run, call.user);
            return Reply.empty(202);
        });
    }

    private void confirm(Run run, Resource user) {
        steps.later(run, requireNonNull(run.onConfirm));
        run.onConfirm = null;
        run.relate("confirmed-by", user);
    }

    private void cancel(Run run, Resource user) {
        Instant from = world.timeline.now().plus(COOL_OFF);
        run.forceCancelFrom = from;
        run.set("canceled-at", world.timeline.stamp())
                .set("force-cancel-available-at", Timeline.stamp(from))
                .relate("canceled-by", user);
        if (!run.script.ignoresCancel) {
            end(run, "canceled");
        }
    }

    private void end(Run run, String status) {
        run.ending = true;
        if (run.executing) {
            // It keeps the workspace until Terraform has saved its state.
            run.execution.stop(false);
        } else {
            world.afterStep(() -> steps.finish(run, status));
        }
    }

    private Reply forceExecute(Call call) {

        Run run = (Run) call.target();
        if (!run.isActive() || !run.status().equals("pending") || run.plansWithoutLock()) {
            throw Refusal.of(403, "forbidden", "Only a run that is pending in the queue can be force-executed");
        }
        if (!(run.workspace().one("locked-by").orElse(null) instanceof Run holder)) {
            throw Refusal.of(403, "forbidden", "The workspace is not locked by another run");
        }
        if (!holder.isDiscardable()) {
            throw Refusal.transition(
                    "The run that locks the workspace is " + holder.status() + " and cannot be discarded");
        }
        Run.of(run.workspace())
                .takeWhile(other -> !other.is(run))
                .filter(other -> other.isDiscardable() && !other.plansWithoutLock())
                .forEach(other -> end(other, "discarded"));
        return Reply.empty(202);
    }

    private Resource addEvent(Call call, String action, String comment) {
        Resource run = call.target();
        Resource event = world.add(run, EVENTS, "re")
                .set("action", action)
                .set("created-at", world.timeline.stamp())
                .set("description", null)
                .relate("actor", call.user);
        return event.relate(
                "comment",
                comment.isEmpty()
                        ? null
                        : world.add(run, COMMENTS, "wsc").set("body", comment).relate("run-event", event));
    }
}
