package dev.waybill.tfe.admin;

import dev.waybill.tfe.Options;

/**
 * A change to the installation's limits and defaults.
 *
 * @since 0.2
 */
public final class GeneralSettingsOptions extends Options {
    private GeneralSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether only site administrators may create organizations. */
        public Builder limitUserOrganizationCreation(boolean enabled) {
            return set("limit-user-organization-creation", enabled);
        }

        /** Sets whether requests are limited. */
        public Builder apiRateLimitingEnabled(boolean enabled) {
            return set("api-rate-limiting-enabled", enabled);
        }

        /** Sets how many requests a second a client may make. */
        public Builder apiRateLimit(int apiRateLimit) {
            return set("api-rate-limit", apiRateLimit);
        }

        /** Sets how long a plan may take, such as {@code 2h}. */
        public Builder planTimeout(String planTimeout) {
            return set("plan-timeout", planTimeout);
        }

        /** Sets how long an apply may take, such as {@code 24h}. */
        public Builder applyTimeout(String applyTimeout) {
            return set("apply-timeout", applyTimeout);
        }

        /** Sets whether a new workspace shares its state with its whole organization. */
        public Builder defaultRemoteStateAccess(boolean enabled) {
            return set("default-remote-state-access", enabled);
        }

        /** Sets whether a pull request gets a passing status from the workspaces that it does not touch. */
        public Builder passUntriggeredPlans(boolean enabled) {
            return set("send-passing-statuses-for-untriggered-speculative-plans", enabled);
        }

        /** Sets whether pull requests from forks are planned. */
        public Builder planForks(boolean enabled) {
            return set("allow-speculative-plans-on-pull-requests-from-forks", enabled);
        }

        /** Takes an immutable snapshot. */
        public GeneralSettingsOptions build() {
            return new GeneralSettingsOptions(this);
        }
    }
}
