package dev.waybill.tfe.tokens;

import dev.waybill.tfe.Options;
import java.time.Instant;

/**
 * A token to create.
 *
 * @since 0.2
 */
public final class TokenOptions extends Options {
    private TokenOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the label, which a user's token needs, as does each of a team's several. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets when it stops working, which by default is the server's choice. */
        public Builder expiredAt(Instant expiredAt) {
            return set("expired-at", expiredAt);
        }

        /** Takes an immutable snapshot. */
        public TokenOptions build() {
            return new TokenOptions(this);
        }
    }
}
