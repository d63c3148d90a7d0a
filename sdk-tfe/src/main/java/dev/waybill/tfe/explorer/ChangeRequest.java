package dev.waybill.tfe.explorer;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.users.User;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Optional;

/**
 * Something that the owners of a workspace are asked to do.
 *
 * @since 0.2
 */
public final class ChangeRequest extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ChangeRequest(ApiObject source) {
        super(source);
    }

    /** Returns the title. */
    public String subject() {
        return text("subject");
    }

    /** Returns the text, in Markdown. */
    public String message() {
        return text("message");
    }

    /** Returns when it was marked as done; empty while it is open. */
    public Optional<Instant> archivedAt() {
        return optionalTime("archived-at");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns who asked. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }

    /** Returns who marked it as done. */
    public Related<User> archivedBy() {
        return related("archived-by-user", User::new);
    }
}
