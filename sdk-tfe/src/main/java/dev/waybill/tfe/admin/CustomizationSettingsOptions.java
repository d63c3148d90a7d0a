package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;

/**
 * A change to the installation's own texts.
 *
 * @since 0.2
 */
public final class CustomizationSettingsOptions extends Options {
    private CustomizationSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the address to which users are sent for help. */
        public Builder supportEmailAddress(String supportEmailAddress) {
            return set("support-email-address", supportEmailAddress);
        }

        /** Sets the text on the sign-in page. */
        public Builder loginHelp(String loginHelp) {
            return set("login-help", loginHelp);
        }

        /** Sets the text at the foot of each page. */
        public Builder footer(String footer) {
            return set("footer", footer);
        }

        /** Sets the text on error pages. */
        public Builder error(String error) {
            return set("error", error);
        }

        /** Sets the text for users who have no organization. */
        public Builder newUser(String newUser) {
            return set("new-user", newUser);
        }

        /** Takes an immutable snapshot. */
        public CustomizationSettingsOptions build() {
            return new CustomizationSettingsOptions(this);
        }
    }
}
