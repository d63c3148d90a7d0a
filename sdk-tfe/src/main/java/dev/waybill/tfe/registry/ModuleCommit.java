package dev.waybill.tfe.registry;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A commit on the branch that a module follows.
 *
 * @since 0.2
 */
public final class ModuleCommit extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ModuleCommit(ApiObject source) {
        super(source);
    }

    /** Returns the hash. */
    public String sha() {
        return text("sha");
    }

    /** Returns the message. */
    public Optional<String> message() {
        return optionalText("message");
    }

    /** Returns who wrote it. */
    public Optional<String> author() {
        return optionalText("author");
    }

    /** Returns when it was made. */
    public Optional<Instant> date() {
        return optionalTime("date");
    }

    /** Returns its page. */
    public Optional<String> url() {
        return optionalText("url");
    }
}
