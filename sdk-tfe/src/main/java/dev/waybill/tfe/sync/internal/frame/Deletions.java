package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.sync.SyncStatus;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Deletes objects without mistaking a refusal for success. The server answers 404 both for what has gone and for what
 * the token may not see or do, so a 404 alone never shows that something is deleted.
 */
public final class Deletions {
    private Deletions() {}

    /** A refusal because the object is in use blocks the deletion, in the server's words, and does not fail it. */
    public static Step onceAllowed(Session session, String subject, Runnable deletion, BooleanSupplier stillExists) {
        return Step.attempt(ChangeAction.DELETE, subject, List.of(), () -> {
            try {
                return delete(session, subject, deletion, stillExists);
            } catch (ConflictException | ValidationException inUse) {
                session.report(SyncStatus.BLOCKED, "The " + subject + " cannot be deleted yet. " + inUse.getMessage());
                return false;
            }
        });
    }

    /** Returns whether the object is now gone, and blocks the step if it is not. */
    public static boolean delete(Session session, String subject, Runnable deletion, BooleanSupplier stillExists) {
        try {
            deletion.run();
            return true;
        } catch (NotFoundException goneOrForbidden) {
            if (!stillExists.getAsBoolean()) {
                return true;
            }
        }
        session.report(
                SyncStatus.BLOCKED,
                "The server listed the " + subject
                        + ", but answered 404 to its deletion. Check that the token may delete it, and try again.");
        return false;
    }

    /**
     * Decides whether an object that could not be read may count as deleted. It may not if the token cannot see the
     * organization either, and then the step is blocked.
     */
    public static boolean acceptAbsence(Session session) {
        if (session.findId().isEmpty()) {
            return true;
        }
        String organization = session.spec().organization();
        if (session.api()
                .get("/organizations/{}", organization)
                .find(Function.identity())
                .isPresent()) {
            session.report(SyncStatus.DONE, session.id() + " has gone already, or this token may not see it.");
            return true;
        }
        session.report(
                SyncStatus.BLOCKED,
                "This token can see neither " + session.id() + " nor the organization " + organization
                        + ". Use one that can, or the deletion policy retain to forget the object.");
        return false;
    }
}
