package dev.waybill.tfe.audit;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.time.Instant;

/**
 * Reads what was done in an organization in the last 14 days. The events are those of the client's token, which
 * must be an organization's or an audit trail token. Thread-safe.
 *
 * @since 0.2
 */
public final class AuditTrail {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#auditTrail()} does, which is the usual way here. */
    public AuditTrail(Api api) {
        this.api = api;
    }

    /** Lists all events, in the server's order. */
    public PagedList<AuditEvent> list() {
        return api.get("/organization/audit-trail").list(event -> new AuditEvent(event.raw()));
    }

    /** Lists the events after a time, in the server's order. */
    public PagedList<AuditEvent> list(Instant since) {
        return api.get("/organization/audit-trail").query("since", since).list(event -> new AuditEvent(event.raw()));
    }

    /**
     * Reads the events that a cursor has not seen, and holds them in memory. To follow the trail, handle them, store
     * the batch's cursor, and call again with it: each event then comes once, even from a new process.
     */
    public AuditBatch readAfter(AuditCursor cursor) {
        return cursor.advance(list(cursor.floor()));
    }

    /** Reads where an organization's events go. This takes an owner's token. */
    public AuditConfiguration readConfiguration(String organization) {
        return api.get("/organizations/{}/audit-configuration", organization).one(AuditConfiguration::new);
    }

    /** Changes the settings that the options name. */
    public AuditConfiguration updateConfiguration(String organization, AuditConfigurationOptions options) {
        return api.patch("/organizations/{}/audit-configuration", organization)
                .body("audit-configurations", options)
                .one(AuditConfiguration::new);
    }

    /** Has the server record an event, and returns the {@link AuditEvent#requestId()} to look for. */
    public String sendTestEvent(String organization) {
        return api.post("/organizations/{}/audit-configuration/test", organization)
                .plain(reply -> reply.get("request-id").asString());
    }
}
