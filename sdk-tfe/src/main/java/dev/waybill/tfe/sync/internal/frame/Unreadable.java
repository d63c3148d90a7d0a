package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.sync.SyncStatus;

/** Keeps a list that the token or the organization's plan does not give from failing the rest of an object. */
public final class Unreadable {
    private Unreadable() {}

    /**
     * Runs {@code planning}, which must add its steps only after its last read.
     *
     * @param needed whether the spec has members to put in the list or to take out, so that a refusal blocks the step
     * @return false if the server refused a read
     */
    public static boolean tolerate(Session session, String list, boolean needed, Runnable planning) {
        try {
            planning.run();
            return true;
        } catch (ResponseException failure) {
            if (!isRefusal(failure)) {
                throw failure;
            }
            session.report(
                    needed ? SyncStatus.BLOCKED : SyncStatus.DONE,
                    "The %s could not be read, and so not synced: the token or the organization's plan does not allow it (%s answered %d)."
                            .formatted(list, failure.operation(), failure.status()));
            return false;
        }
    }

    /** The server mostly answers 404 for what is forbidden. */
    public static boolean isRefusal(ResponseException failure) {
        return failure.status() == 403 || failure.status() == 404;
    }
}
