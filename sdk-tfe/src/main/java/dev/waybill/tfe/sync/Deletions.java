package dev.waybill.tfe.sync;

import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.ValidationException;
import java.util.List;

/** Deletions that the server refuses for as long as the object is in use. */
final class Deletions {
    private Deletions() {}

    /** A refusal blocks the deletion, in the server's words, and does not fail it. */
    static Step onceAllowed(Session session, String subject, Runnable deletion) {
        return Step.attempt(ChangeAction.DELETE, subject, List.of(), () -> {
            try {
                return JsonApi.ignoringAbsence(deletion);
            } catch (ConflictException | ValidationException inUse) {
                session.report(SyncStatus.BLOCKED, "The " + subject + " cannot be deleted yet. " + inUse.getMessage());
                return false;
            }
        });
    }
}
