package dev.waybill.tfe.tokens;

import dev.waybill.tfe.ApiObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * How long one kind of token may live.
 *
 * @since 0.2
 */
public final class TokenTtlPolicy extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TokenTtlPolicy(ApiObject source) {
        super(source);
    }

    /** Returns the kind. */
    public TokenKind kind() {
        return choice("token-type", TokenKind::of);
    }

    /** Returns the longest life. */
    public Duration maxTtl() {
        return required("max-ttl-ms", read("max-ttl-ms", "a whole number", ttl -> Duration.ofMillis(ttl.asLong())));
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
