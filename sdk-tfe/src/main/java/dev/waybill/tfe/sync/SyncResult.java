package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.frame.Session;
import java.util.List;

/** What applying a {@link SyncPlan} did, and what is left. Immutable, and free of sensitive values. */
public final class SyncResult {
    private final Session.Outcome outcome;
    private final List<SyncChange> changes;

    SyncResult(Session.Outcome outcome, List<SyncChange> changes) {
        this.outcome = outcome;
        this.changes = changes;
    }

    /** Whether anything is left, and whose turn it is. */
    public SyncStatus status() {
        return outcome.status();
    }

    /** What is awaited or went wrong, in sentences; empty if there is nothing to say. */
    public String message() {
        return outcome.message();
    }

    /** The changes that were made, in order. */
    public List<SyncChange> changes() {
        return changes;
    }

    /** The state as it is now in the store. It has the object's id. */
    public SyncState state() {
        return outcome.state();
    }

    /** A map of what was observed, under the names in the operator's {@code status}. Each kind's spec lists them. */
    public Value details() {
        return outcome.details();
    }

    @Override
    public String toString() {
        return message().isEmpty() ? status().toString() : status() + ": " + message();
    }
}
