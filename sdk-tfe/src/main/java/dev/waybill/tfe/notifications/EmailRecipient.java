package dev.waybill.tfe.notifications;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * An address to which notifications are sent.
 *
 * @since 0.2
 */
public final class EmailRecipient extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public EmailRecipient(ApiObject source) {
        super(source);
    }

    /** Returns the address. */
    public String email() {
        return text("email");
    }

    /** Returns when it was confirmed. */
    public Optional<Instant> verifiedAt() {
        return optionalTime("verified-at");
    }

    /** Returns when it opted out. */
    public Optional<Instant> unsubscribedAt() {
        return optionalTime("unsubscribed-at");
    }

    /** Returns how many emails did not arrive. */
    public Optional<Integer> deliveryFailuresCount() {
        return optionalInteger("delivery-failures-count");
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
