package dev.waybill.tfe.sync.internal.tracking;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunQueue;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Optional;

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

    /** Costs a request if the server ignored the include. */
    public static Optional<Run> of(Session session, ApiObject workspace) {
        return RecentRuns.current(session.tfe(), new Workspace(workspace));
    }

    /** What holds up the queue, if only a person can move it. */
    public static Optional<String> queueHolder(Optional<Run> current, ApiObject workspace) {
        return current.filter(RunStepper::needsPerson)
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
