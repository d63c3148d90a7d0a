package dev.waybill.tfe.billing;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A bill for one period.
 *
 * @since 0.2
 */
public final class Invoice extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Invoice(ApiObject source) {
        super(source);
    }

    /** Returns the number printed on it. */
    public Optional<String> number() {
        return optionalText("number");
    }

    /** Returns the amount, in cents. */
    public int total() {
        return integer("total");
    }

    /** Returns its state, such as {@code draft} or {@code paid}. */
    public Optional<String> status() {
        return optionalText("status");
    }

    /** Tells whether it has been paid. */
    public boolean paid() {
        return flag("paid");
    }

    /** Returns the link to its PDF, which needs no sign-in. */
    public Optional<Secret> externalLink() {
        return secret("external-link");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}
