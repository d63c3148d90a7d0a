package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;

/**
 * A change to how users are provisioned.
 *
 * @since 0.2
 */
public final class ScimSettingsOptions extends Options {
    private ScimSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether provisioning is set up. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets whether it is halted for now. */
        public Builder paused(boolean enabled) {
            return set("paused", enabled);
        }

        /** Sets the group whose members are site administrators. */
        public Builder siteAdminGroupId(String siteAdminGroupId) {
            return set("site-admin-group-scim-id", siteAdminGroupId);
        }

        /** Empties what {@link #siteAdminGroupId} sets. */
        public Builder clearSiteAdminGroupId() {
            return clear("site-admin-group-scim-id");
        }

        /** Takes an immutable snapshot. */
        public ScimSettingsOptions build() {
            return new ScimSettingsOptions(this);
        }
    }
}
