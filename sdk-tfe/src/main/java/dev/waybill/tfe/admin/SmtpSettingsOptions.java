package dev.waybill.tfe.admin;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/**
 * A change to how email is sent.
 *
 * @since 0.2
 */
public final class SmtpSettingsOptions extends Options {
    private SmtpSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether it is sent. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets the mail server. */
        public Builder host(String host) {
            return set("host", host);
        }

        /** Sets its port. */
        public Builder port(int port) {
            return set("port", port);
        }

        /** Sets the address that email comes from. */
        public Builder sender(String sender) {
            return set("sender", sender);
        }

        /** Sets how to sign in: {@code none}, {@code plain} or {@code login}. */
        public Builder auth(String auth) {
            return set("auth", auth);
        }

        /** Sets the name to sign in with. */
        public Builder username(String username) {
            return set("username", username);
        }

        /** Sets the password to sign in with. */
        public Builder password(Secret password) {
            return set("password", password);
        }

        /** Sets an address to which the server sends a test. */
        public Builder testEmailAddress(String testEmailAddress) {
            return set("test-email-address", testEmailAddress);
        }

        /** Takes an immutable snapshot. */
        public SmtpSettingsOptions build() {
            return new SmtpSettingsOptions(this);
        }
    }
}
