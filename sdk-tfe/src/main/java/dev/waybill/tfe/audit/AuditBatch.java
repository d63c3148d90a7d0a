package dev.waybill.tfe.audit;

import java.util.List;

/**
 * The events that a cursor had not seen, and the cursor that has. Immutable.
 *
 * @since 0.2
 */
public final class AuditBatch {
    private final List<AuditEvent> events;
    private final AuditCursor cursor;

    AuditBatch(List<AuditEvent> events, AuditCursor cursor) {
        this.events = List.copyOf(events);
        this.cursor = cursor;
    }

    /** Returns the events, oldest first. */
    public List<AuditEvent> events() {
        return events;
    }

    /** Returns the cursor to store once the events are handled. */
    public AuditCursor cursor() {
        return cursor;
    }
}
