package dev.waybill.tfe.comments;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;

/** A comment on a run. */
public final class Comment extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Comment(ApiObject source) {
        super(source);
    }

    /** Returns the text. */
    public String body() {
        return text("body");
    }

    /** Returns the timeline entry that carries it. */
    public Related<RunEvent> runEvent() {
        return related("run-event", RunEvent::new);
    }
}
