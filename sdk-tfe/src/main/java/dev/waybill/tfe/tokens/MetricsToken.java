package dev.waybill.tfe.tokens;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A token of the metrics service.
 *
 * @since 0.2
 */
public final class MetricsToken extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public MetricsToken(ApiObject source) {
        super(source);
    }

    /** Returns the label. */
    public String name() {
        return text("name");
    }

    /** Returns the id by which the metrics service knows it. */
    public Optional<String> tokenId() {
        return optionalText("token-id");
    }

    /** Returns the secret, which only the answer to the creating call holds. */
    public Optional<Secret> token() {
        return secret("token");
    }

    /** Returns when it stops working. */
    public Optional<Instant> expiresAt() {
        return optionalTime("expires-at");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}
