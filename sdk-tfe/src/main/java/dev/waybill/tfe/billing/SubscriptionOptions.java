package dev.waybill.tfe.billing;

import dev.waybill.tfe.Options;

/**
 * A change to a subscription.
 *
 * @since 0.2
 */
public final class SubscriptionOptions extends Options {
    private SubscriptionOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the number of managed resources at which the owners are warned. */
        public Builder rumAlertThreshold(int rumAlertThreshold) {
            return set("rum-alert-threshold", rumAlertThreshold);
        }

        /** Empties what {@link #rumAlertThreshold} sets. */
        public Builder clearRumAlertThreshold() {
            return clear("rum-alert-threshold");
        }

        /** Takes an immutable snapshot. */
        public SubscriptionOptions build() {
            return new SubscriptionOptions(this);
        }
    }
}
