package dev.waybill.testkit.internal.tfe.runs;

import dev.waybill.testkit.internal.tfe.access.Caller;
import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.checks.RunChecks;
import dev.waybill.testkit.internal.tfe.checks.TaskStages;
import dev.waybill.testkit.internal.tfe.execution.Execution;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.state.StateVersions;
import dev.waybill.testkit.internal.tfe.workspaces.StateVersion;
import java.util.List;
import java.util.function.Consumer;

/** The order of a run's stages, from the queue to the apply. */
public final class RunFlow {
    private final World world;
    private final RunSteps steps;
    private final TaskStages stages;
    private final RunChecks checks;
    private final StateVersions states;
    private Consumer<Run> afterApply = run -> {};

    public RunFlow(World world, RunSteps steps, TaskStages stages, RunChecks checks, StateVersions states) {
        this.world = world;
        this.steps = steps;
        this.stages = stages;
        this.checks = checks;
        this.states = states;
    }

    public void afterApply(Consumer<Run> listener) {
        afterApply = listener;
    }

    void begin(Run run) {
        stages.attach(run);
        checks.attach(run);
        Runnable start = () ->
                passThrough(run, run.script.extraStatuses, () -> stages.run(run, "pre_plan", () -> queuePlan(run)));
        steps.enter(run, "pending", run.plansWithoutLock() ? start : () -> steps.awaitTurn(run, start));
    }

    private void passThrough(Run run, List<String> statuses, Runnable next) {
        if (statuses.isEmpty()) {
            next.run();
        } else {
            steps.enter(run, statuses.get(0), () -> passThrough(run, statuses.subList(1, statuses.size()), next));
        }
    }

    private void queuePlan(Run run) {
        run.plan.status("queued", world.timeline.stamp());
        steps.enter(run, "plan_queued", () -> {
            run.plan.start(world.timeline.stamp());
            steps.enter(run, "planning", () -> {
                run.plannedFrom = StateVersion.current(run.workspace());
                run.executing = true;
                run.execution.plan(
                        run.plannedFrom.map(state -> state.content).orElse(new byte[0]),
                        run.plan.log,
                        planned -> planned(run, planned));
            });
        });
    }

    private void planned(Run run, Execution.Planned planned) {
        if (wasStopped(run)) {
            return;
        }
        if (planned.json().isNull()) {
            run.plan.end("errored", world.timeline.stamp());
            steps.finish(run, "errored");
            return;
        }
        run.planJson = planned.json();
        run.set("has-changes", planned.hasChanges());
        run.plan.count(planned.json());
        run.plan.end("finished", world.timeline.stamp());
        Runnable check = () -> stages.run(run, "post_plan", () -> checks.run(run, () -> decide(run)));
        if (canApply(run)) {
            steps.enter(run, "planned", check);
        } else {
            run.stamp("planned", world.timeline.stamp());
            check.run();
        }
    }

    /** Takes Terraform's report, and ends a run that was waiting for it in order to be cancelled. */
    private boolean wasStopped(Run run) {
        run.executing = false;
        if (run.ending) {
            steps.finish(run, "canceled");
        }
        return run.finished;
    }

    private static boolean canApply(Run run) {
        return !run.flag("plan-only") && (run.flag("has-changes") || run.flag("allow-empty-apply"));
    }

    /** A run that a push or a trigger queued has no creator, and needs none. */
    private static boolean creatorMayApply(Run run) {
        return run.one("created-by")
                .map(user -> new Caller(user).may(Right.APPLY, run))
                .orElse(true);
    }

    private void decide(Run run) {
        Runnable apply = () -> stages.run(run, "pre_apply", () -> queueApply(run));
        if (!canApply(run)) {
            steps.finish(run, "planned_and_finished");
        } else if (run.flag("save-plan")) {
            steps.show(run, "planned_and_saved");
            steps.awaitConfirmation(run, () -> steps.enter(run, "confirmed", () -> steps.awaitTurn(run, apply)));
            steps.discardStalePlans(run.workspace());
        } else if (run.flag("auto-apply") && creatorMayApply(run)) {
            steps.enter(run, "confirmed", apply);
        } else {
            steps.awaitConfirmation(run, () -> steps.enter(run, "confirmed", apply));
        }
    }

    private void queueApply(Run run) {
        if (RunSteps.isStale(run)) {
            steps.finish(run, "discarded");
            return;
        }
        run.apply.set("status", "queued");
        steps.enter(run, "apply_queued", () -> {
            run.apply.start(world.timeline.stamp());
            steps.enter(run, "applying", () -> {
                run.executing = true;
                run.execution.apply(run.apply.log, (succeeded, state) -> applied(run, succeeded, state));
            });
        });
    }

    private void applied(Run run, boolean succeeded, byte[] state) {
        if (run.finished) {
            // Terraform was killed, and a later run may already own the state.
            return;
        }
        // Even a failed or cancelled apply may have changed things.
        states.recordApply(run, state);
        if (wasStopped(run)) {
            return;
        }
        run.apply.end(succeeded ? "finished" : "errored", world.timeline.stamp());
        if (!succeeded) {
            steps.finish(run, "errored");
            return;
        }
        run.apply.count(run.planJson);
        run.one("configuration-version")
                .filter(version -> version.flag("provisional"))
                .ifPresent(version -> run.workspace().relate("current-configuration-version", version));
        stages.run(run, "post_apply", () -> {
            steps.finish(run, "applied");
            afterApply.accept(run);
        });
    }
}
