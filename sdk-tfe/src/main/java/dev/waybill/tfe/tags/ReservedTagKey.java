package dev.waybill.tfe.tags;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A tag key that an organization has reserved.
 *
 * @since 0.2
 */
public final class ReservedTagKey extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ReservedTagKey(ApiObject source) {
        super(source);
    }

    /** Returns the key. */
    public String key() {
        return text("key");
    }

    /** Tells whether a workspace is barred from changing the value that it inherits. */
    public boolean disableOverrides() {
        return flag("disable-overrides");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }
}
