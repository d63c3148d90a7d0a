package dev.waybill.tfe.internal.follow;

import dev.waybill.core.internal.Text;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.workspaces.LockHolder;
import dev.waybill.tfe.workspaces.LockHolderKind;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** Tells when only a person can move a workspace's queue. */
public final class RunQueue {
    /** How long a program that follows a run may take to decide on it. Only then is the run taken to be held. */
    private static final Duration DECISION_GRACE = Duration.ofMinutes(2);

    private RunQueue() {}

    /** Whether the run has needed a decision for so long that no program can be about to give one. */
    public static boolean isLeftWaiting(RunPoller poller, Run run) {
        Duration grace = DECISION_GRACE.plus(poller.settings.pollInterval());
        return run.status().awaitsOverride()
                || (PolledRun.isConfirmable(run)
                        && PolledRun.lastMoved(run)
                                .map(since -> poller.hasPassed(grace, since))
                                .orElse(true));
    }

    /** Describes a lock that a user or a team holds, with the holder's name if that was included. */
    public static Optional<String> manualLock(Workspace workspace) {
        Related<LockHolder> holder = workspace.lockedBy();
        return holder.resourceType()
                .filter(type -> workspace.locked() && !LockHolderKind.of(type).equals(LockHolderKind.RUN))
                .flatMap(type ->
                        RecentRuns.loaded(holder).flatMap(LockHolder::name).or(holder::id))
                .map(name -> "a lock that " + name + " holds"
                        + workspace
                                .lockedReason()
                                .filter(reason -> !reason.isBlank())
                                .map(reason -> " (" + Text.quote(reason) + ")")
                                .orElse(""));
    }

    /**
     * What a run waits behind, if that takes a person.
     *
     * @param makeWay may deal with the run ahead, and returns whether it did
     */
    static Optional<String> obstacleTo(RunPoller poller, Run run, Predicate<Run> makeWay) {
        boolean queued =
                !run.planOnly() && run.status().equals(run.savePlan() ? RunStatus.CONFIRMED : RunStatus.PENDING);
        return run.workspace()
                .id()
                .filter(id -> queued && !isWayClear(run))
                .flatMap(id -> Included.ifAllowed(() ->
                        poller.tfe.workspaces().read(id, WorkspaceInclude.CURRENT_RUN, WorkspaceInclude.LOCKED_BY)))
                .flatMap(workspace -> manualLock(workspace)
                        .or(() -> RecentRuns.current(poller.tfe, workspace)
                                .filter(ahead -> !ahead.id().equals(run.id())
                                        && !ahead.status().isFinal())
                                .filter(ahead -> !makeWay.test(ahead) && isLeftWaiting(poller, ahead))
                                .map(ahead ->
                                        "a run that waits for a person at " + poller.pageOf(workspace, ahead.id()))));
    }

    /** Whether the workspace came with the run, and nothing else holds its lock, as a run at work or at rest would. */
    private static boolean isWayClear(Run run) {
        return RecentRuns.loaded(run.workspace())
                .filter(workspace ->
                        !workspace.locked() || workspace.lockedBy().id().equals(Optional.of(run.id())))
                .isPresent();
    }
}
