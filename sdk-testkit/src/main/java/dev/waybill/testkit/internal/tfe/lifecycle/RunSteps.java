package dev.waybill.testkit.internal.tfe.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.workspaces.StateVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The moves that runs are made of: entering a status, waiting for the workspace or a person, and ending. */
public final class RunSteps {
    private static final String LOCK = "locked-by";

    /** The statuses for which the API documents no timestamp. */
    private static final Set<String> UNSTAMPED =
            Set.of("pending", "policy_checking", "policy_override", "post_plan_awaiting_decision");

    private final World world;
    private final Notifications notifications;

    public RunSteps(World world, Notifications notifications) {
        this.world = world;
        this.notifications = notifications;
    }

    /** Shows the status for one step, or for the script's pause, and then goes on. */
    public void enter(Run run, String status, Runnable next) {
        show(run, status);
        if (run.script.pauses.contains(status)) {
            run.onResume = () -> later(run, next);
        } else {
            later(run, next);
        }
    }

    /** Goes on after a step, unless the run has been stopped meanwhile. */
    public void later(Run run, Runnable next) {
        world.afterStep(() -> {
            if (run.isActive()) {
                next.run();
            }
        });
    }

    public void show(Run run, String status) {
        String now = world.timeline.stamp();
        run.set("updated-at", now).set("status", status);
        switch (status) {
            case "pending" -> notifications.send(run, "run:created", "Run Created");
            case "planning" -> notifications.send(run, "run:planning", "Run Planning");
            case "applying" -> notifications.send(run, "run:applying", "Run Applying");
            case "applied" -> notifications.send(run, "run:completed", "Run Applied");
            case "planned_and_finished" -> notifications.send(run, "run:completed", "Run Planned and Finished");
            case "errored" -> notifications.send(run, "run:errored", "Run Errored");
            case "canceled" -> notifications.send(run, "run:errored", "Run Canceled");
            default -> {}
        }
        if (!UNSTAMPED.contains(status)) {
            run.stamp(status, now);
        }
    }

    public void awaitConfirmation(Run run, Runnable next) {
        run.onConfirm = next;
        notifications.send(run, "run:needs_attention", "Run Needs Confirmation");
    }

    public void awaitOverride(Run run, String status, Runnable next) {
        show(run, status);
        run.onOverride = next;
        notifications.send(run, "run:needs_attention", "Run Needs Override");
    }

    /** Accepts the override of the check that its run waits on. */
    public void override(Resource check) {
        Run run = (Run) check.owner();
        if (!run.awaitsOverrideOf(check)) {
            throw Refusal.transition("It is " + check.status() + " and cannot be overridden");
        }
        later(run, requireNonNull(run.onOverride));
        run.onOverride = null;
    }

    /** Goes on once the run holds its workspace's lock. */
    public void awaitTurn(Run run, Runnable next) {
        run.onTurn = next;
        advanceQueue(run.workspace());
    }

    public void unlock(Resource workspace) {
        workspace.relate(LOCK, null).set("locked-reason", null);
        world.timeline.after(Duration.ZERO, () -> advanceQueue(workspace));
    }

    public void finish(Run run, String status) {
        if (run.finished) {
            return;
        }
        run.finished = true;
        run.onResume = null;
        run.execution.stop(true);
        String now = world.timeline.stamp();
        for (Phase phase : List.of(run.plan, run.apply)) {
            phase.end(phase.status().equals("running") ? "canceled" : "unreachable", now);
        }
        List<Resource> checks = new ArrayList<>(run.allChildren());
        run.children("task-stages").forEach(stage -> checks.addAll(stage.children("policy-evaluations")));
        for (Resource check : checks) {
            if (Set.of("pending", "queued", "running").contains(check.status())) {
                check.set("status", check.status().equals("pending") ? "unreachable" : "canceled");
            }
        }
        show(run, status);
        if (run.workspace().refersTo(LOCK, run)) {
            unlock(run.workspace());
        } else {
            world.timeline.after(Duration.ZERO, () -> advanceQueue(run.workspace()));
        }
    }

    /** Ends the runs whose plan waits to be applied to a state that is no longer current. */
    public void discardStalePlans(Resource workspace) {
        Run.of(workspace).filter(run -> run.isConfirmable() && isStale(run)).forEach(run -> finish(run, "discarded"));
    }

    public static boolean isStale(Run run) {
        return !run.plannedFrom.equals(StateVersion.current(run.workspace()));
    }

    private void advanceQueue(Resource workspace) {
        Optional<Resource> holder = workspace.one(LOCK);
        if (workspace.isDeleted() || holder.filter(Run.class::isInstance).isPresent()) {
            return;
        }
        Run.of(workspace)
                .filter(run -> !run.finished && (run.onTurn != null || !run.plansWithoutLock()))
                .findFirst()
                .ifPresent(first -> {
                    Runnable next = first.onTurn;
                    if (next != null && first.isActive()) {
                        // Behind a person's lock, it is the current run while it stays pending.
                        workspace.relate("current-run", first);
                        if (holder.isEmpty()) {
                            first.onTurn = null;
                            workspace.relate(LOCK, first);
                            next.run();
                        }
                    }
                });
    }
}
