package dev.waybill.tfe.tags;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/** A key and value set directly on a project or workspace. */
public final class TagBinding extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TagBinding(ApiObject source) {
        super(source);
    }

    /** Returns the key, unique on its owner. */
    public String key() {
        return text("key");
    }

    /** Returns the value; an empty string for a key alone. */
    public String value() {
        return optionalText("value").orElse("");
    }

    /** Returns when it was set. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}
