package dev.waybill.tfe.admin;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/**
 * A change to how text messages are sent.
 *
 * @since 0.2
 */
public final class TwilioSettingsOptions extends Options {
    private TwilioSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether they are sent. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets the account at Twilio. */
        public Builder accountSid(String accountSid) {
            return set("account-sid", accountSid);
        }

        /** Sets that account's token. */
        public Builder authToken(Secret authToken) {
            return set("auth-token", authToken);
        }

        /** Sets the number that they come from. */
        public Builder fromNumber(String fromNumber) {
            return set("from-number", fromNumber);
        }

        /** Takes an immutable snapshot. */
        public TwilioSettingsOptions build() {
            return new TwilioSettingsOptions(this);
        }
    }
}
