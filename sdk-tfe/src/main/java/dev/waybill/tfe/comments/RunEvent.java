package dev.waybill.tfe.comments;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.Optional;

/** One entry in a run's timeline. */
public final class RunEvent extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RunEvent(ApiObject source) {
        super(source);
    }

    /** Returns what happened, such as {@code queued} or {@code commented}. */
    public String action() {
        return text("action");
    }

    /** Returns more about what happened. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns when it happened. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns the user who caused it. */
    public Related<User> actor() {
        return related("actor", User::new);
    }

    /** Returns the comment that came with it. */
    public Related<Comment> comment() {
        return related("comment", Comment::new);
    }
}
