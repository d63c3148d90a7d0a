package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;

/**
 * A site administrator's change to an organization.
 *
 * @since 0.2
 */
public final class AdminOrganizationOptions extends Options {
    private AdminOrganizationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether its members are locked out. */
        public Builder isDisabled(boolean enabled) {
            return set("is-disabled", enabled);
        }

        /** Sets whether it may use beta versions of Terraform. */
        public Builder accessBetaTools(boolean enabled) {
            return set("access-beta-tools", enabled);
        }

        /** Sets whether every organization may use its modules. */
        public Builder globalModuleSharing(boolean enabled) {
            return set("global-module-sharing", enabled);
        }

        /** Sets whether every organization may use its providers. */
        public Builder globalProviderSharing(boolean enabled) {
            return set("global-provider-sharing", enabled);
        }

        /** Sets how long a plan may take, such as {@code 2h}. */
        public Builder planTimeout(String planTimeout) {
            return set("plan-timeout", planTimeout);
        }

        /** Sets how long an apply may take, such as {@code 24h}. */
        public Builder applyTimeout(String applyTimeout) {
            return set("apply-timeout", applyTimeout);
        }

        /** Sets how many workspaces it may have. */
        public Builder workspaceLimit(int workspaceLimit) {
            return set("workspace-limit", workspaceLimit);
        }

        /** Empties what {@link #workspaceLimit} sets. */
        public Builder clearWorkspaceLimit() {
            return clear("workspace-limit");
        }

        /** Takes an immutable snapshot. */
        public AdminOrganizationOptions build() {
            return new AdminOrganizationOptions(this);
        }
    }
}
