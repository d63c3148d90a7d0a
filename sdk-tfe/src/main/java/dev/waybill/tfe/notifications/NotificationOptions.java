package dev.waybill.tfe.notifications;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * The settings of a notification configuration. Creating needs a name, a destination type and, except for email, a URL.
 */
public final class NotificationOptions extends Options {
    private NotificationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the configuration. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets the kind of receiver, which cannot change afterwards. */
        public Builder destinationType(NotificationDestination destinationType) {
            return set("destination-type", destinationType);
        }

        /** Sets whether events are sent. The default is off; switching on makes the server test the URL. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets the events that are sent. */
        public Builder triggers(Collection<NotificationTrigger> triggers) {
            return set("triggers", triggers);
        }

        /** Sets where events are posted. A chat webhook's address is a credential, so this is a secret. */
        public Builder url(Secret url) {
            return set("url", url);
        }

        /** Sets the key with which a generic webhook is signed. */
        public Builder token(Secret token) {
            return set("token", token);
        }

        /** Stops signing webhooks. */
        public Builder clearToken() {
            return clear("token");
        }

        /** Sends email to exactly these addresses, on Terraform Enterprise. */
        public Builder emailAddresses(Collection<String> emailAddresses) {
            return set("email-addresses", emailAddresses);
        }

        /** Sets whether a team's email goes to all its members. */
        public Builder emailAllMembers(boolean enabled) {
            return set("email-all-members", enabled);
        }

        /** Sends email to exactly these members. */
        public Builder userIds(Collection<String> ids) {
            return relateAll("users", "users", ids);
        }

        /** Takes an immutable snapshot. */
        public NotificationOptions build() {
            return new NotificationOptions(this);
        }
    }
}
