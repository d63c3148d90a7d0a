package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.Value;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.Step;
import dev.waybill.tfe.sync.internal.tracking.CurrentRun;
import dev.waybill.tfe.sync.internal.tracking.TrackedRun;
import java.util.List;
import java.util.Optional;

/** A workspace's four deletion policies. Only {@code force} ever deletes a workspace that still manages resources. */
record WorkspaceDeletion(DeletionPolicy policy, WorkspaceRuns runs) {
    /** The current run when the destroy was requested. A newer one, other than the destroy, is a reason to try anew. */
    private static final String DESTROYING_AFTER = "destroyingAfter";

    void plan(Session session, OwnedObject owned) {
        if (policy.equals(DeletionPolicy.RETAIN)) {
            return;
        }
        Optional<ApiObject> found = owned.findOwned();
        if (found.isEmpty()) {
            Deletions.acceptAbsence(session);
            return;
        }
        ApiObject workspace = found.get();
        String subject = "workspace " + JsonApi.text(workspace, "name");
        int resources =
                workspace.attributes().find("resource-count").map(Value::asInt).orElse(0);
        session.detail("workspaceID", workspace.id());
        if (policy.equals(DeletionPolicy.FORCE)) {
            session.add(Step.attempt(
                    ChangeAction.DELETE,
                    subject,
                    List.of("resources left behind: " + resources),
                    () -> Deletions.delete(
                            session,
                            subject,
                            () -> session.tfe().workspaces().forceDelete(workspace.id()),
                            owned::exists)));
        } else if (policy.equals(DeletionPolicy.SOFT) || isDestroyed(session, workspace, resources)) {
            session.add(Step.attempt(
                    ChangeAction.DELETE,
                    subject,
                    List.of("only if it manages no resources"),
                    () -> safeDelete(session, owned)));
        }
    }

    private boolean isDestroyed(Session session, ApiObject workspace, int resources) {
        TrackedRun destroy = new TrackedRun(session, "destroy");
        Optional<Run> current = CurrentRun.of(session, workspace);
        if (!destroy.isRequested() && current.isEmpty() && resources == 0) {
            return true;
        }
        String currentId = current.map(Run::id).orElse("");
        boolean isNews = !destroy.id().equals(Optional.of(currentId))
                && !session.memory().text(DESTROYING_AFTER).equals(Optional.of(currentId));
        boolean othersDestroy =
                isNews && current.filter(CurrentRun::standsForDestroy).isPresent();
        boolean askedAgain = runs.takeRequest(session).isPresent();
        boolean ranSince =
                isNews && current.filter(run -> run.status().isSuccess()).isPresent();
        if (!destroy.isRequested() || othersDestroy || (destroy.isOver() && (askedAgain || ranSince))) {
            destroy.request(TrackedRun.DESTROY, "the workspace is being deleted");
            session.memory().put(DESTROYING_AFTER, currentId);
            if (othersDestroy) {
                destroy.follow(currentId);
            }
        }
        destroy.queueIn(workspace);
        boolean succeeded = destroy.advance(runs.retries(), "runStatus");
        destroy.id().ifPresent(id -> session.detail("destroyRunID", id));
        return succeeded;
    }

    /** One request. The client's own safe delete would hold the thread while the server reads the new state. */
    private static boolean safeDelete(Session session, OwnedObject owned) {
        try {
            session.api()
                    .post("/workspaces/{}/actions/safe-delete", session.id())
                    .send();
            return true;
        } catch (ConflictException refusal) {
            if (refusal.reason().equals(ConflictException.Reason.LOCKED)) {
                // The refusal does not say whose the lock is, and a run at work gives its own back.
                owned.findOwned()
                        .flatMap(locked -> CurrentRun.queueHolder(CurrentRun.of(session, locked), locked))
                        .ifPresentOrElse(
                                holder -> session.report(
                                        SyncStatus.BLOCKED, "The deletion is held up by " + holder + "."),
                                () -> session.report(
                                        SyncStatus.IN_PROGRESS,
                                        "The deletion waits for a run to unlock the workspace."));
            } else {
                boolean passing = refusal.reason().equals(ConflictException.Reason.STATE_PROCESSING);
                session.report(
                        passing ? SyncStatus.IN_PROGRESS : SyncStatus.BLOCKED, String.valueOf(refusal.getMessage()));
            }
            return false;
        } catch (NotFoundException goneOrForbidden) {
            if (owned.exists()) {
                throw goneOrForbidden;
            }
            return true;
        }
    }
}
