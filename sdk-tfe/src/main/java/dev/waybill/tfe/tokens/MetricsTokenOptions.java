package dev.waybill.tfe.tokens;

import dev.waybill.tfe.Options;
import java.time.Instant;

/**
 * A token of the metrics service to create, which needs a name.
 *
 * @since 0.2
 */
public final class MetricsTokenOptions extends Options {
    private MetricsTokenOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the label. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets when it stops working. */
        public Builder expiresAt(Instant expiresAt) {
            return set("expires-at", expiresAt);
        }

        /** Takes an immutable snapshot. */
        public MetricsTokenOptions build() {
            return new MetricsTokenOptions(this);
        }
    }
}
