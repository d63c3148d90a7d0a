package dev.waybill.tfe.internal.launch;

import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunQueue;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.time.Duration;

/** Deletes a workspace that manages nothing, once no run is at work in it. */
public final class SafeDeletion {
    private SafeDeletion() {}

    /** A run keeps the lock for a moment after it ends, and another may follow it. A person's lock is not waited for. */
    public static void delete(TfeClient tfe, String workspaceId, Duration timeout) {
        Polling polling = new Polling(tfe.api(), timeout);
        boolean mayBeGone = false;
        while (true) {
            try {
                tfe.workspaces().safeDelete(workspaceId);
                return;
            } catch (TfeException failure) {
                if (mayBeGone && failure instanceof NotFoundException) {
                    return;
                }
                if (!Outage.explains(failure) && !isLockedByWorkingRun(tfe, workspaceId, failure)) {
                    throw failure;
                }
                mayBeGone |= failure.mayHaveTakenEffect();
                try {
                    polling.pause("workspace " + workspaceId + " to be deleted");
                } catch (WaitTimeoutException timedOut) {
                    failure.addSuppressed(timedOut);
                    throw failure;
                }
            }
        }
    }

    private static boolean isLockedByWorkingRun(TfeClient tfe, String workspaceId, TfeException failure) {
        if (!(failure instanceof ConflictException conflict
                && conflict.reason().equals(ConflictException.Reason.LOCKED))) {
            return false;
        }
        Workspace workspace = tfe.workspaces().read(workspaceId, WorkspaceInclude.CURRENT_RUN);
        return RunQueue.manualLock(workspace).isEmpty()
                && RecentRuns.current(tfe, workspace)
                        .filter(RunStepper::needsPerson)
                        .isEmpty();
    }
}
