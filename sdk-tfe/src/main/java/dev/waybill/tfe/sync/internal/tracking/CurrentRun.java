package dev.waybill.tfe.sync.internal.tracking;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.internal.follow.RunQueue;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Optional;
import java.util.function.Function;

/** What a workspace's current run means for a run of ours. */
public final class CurrentRun {
    private CurrentRun() {}

    /** Reads a workspace together with its current run. */
    public static Optional<Workspace> findWorkspace(Session session, String id) {
        return session.api()
                .get("/workspaces/{}", id)
                .query("include", "current_run,locked_by")
                .find(Workspace::new);
    }

    public static Optional<Run> of(ApiObject workspace) {
        var current = workspace.related("current-run", Function.identity());
        return current.isLoaded() ? current.value().map(Run::new) : Optional.empty();
    }

    /** What holds up the queue, if only a person can move it. */
    public static Optional<String> queueHolder(ApiObject workspace) {
        return of(workspace)
                .filter(RunStepper::needsPerson)
                .map(run -> run.id() + ", which waits for a person")
                .or(() -> RunQueue.manualLock(new Workspace(workspace)));
    }

    /** Whether someone else's run does what a destroy of ours would. One with targets leaves the rest standing. */
    public static boolean standsForDestroy(Run run) {
        return run.isDestroy()
                && !run.planOnly()
                && run.targetAddrs().isEmpty()
                && (!run.status().isFinal() || run.status().isSuccess());
    }
}
