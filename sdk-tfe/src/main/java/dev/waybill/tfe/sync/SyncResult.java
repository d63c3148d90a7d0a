package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import java.util.List;

/** What applying a {@link SyncPlan} did, and what is left. Immutable, and free of sensitive values. */
public final class SyncResult {
    private final SyncStatus status;
    private final String message;
    private final List<SyncChange> changes;
    private final SyncState state;
    private final Value details;

    SyncResult(SyncStatus status, String message, List<SyncChange> changes, SyncState state, Value details) {
        this.status = status;
        this.message = message;
        this.changes = List.copyOf(changes);
        this.state = state;
        this.details = details;
    }

    /** Whether anything is left, and whose turn it is. */
    public SyncStatus status() {
        return status;
    }

    /** What is awaited or went wrong, in sentences; empty if there is nothing to say. */
    public String message() {
        return message;
    }

    /** The changes that were made, in order. */
    public List<SyncChange> changes() {
        return changes;
    }

    /** The state as it is now in the store. It has the object's id. */
    public SyncState state() {
        return state;
    }

    /** A map of what was observed, under the names in the operator's {@code status}. Each kind's spec lists them. */
    public Value details() {
        return details;
    }

    SyncResult withChanges(List<SyncChange> changes) {
        return new SyncResult(status, message, changes, state, details);
    }

    @Override
    public String toString() {
        return message.isEmpty() ? status.toString() : status + ": " + message;
    }
}
