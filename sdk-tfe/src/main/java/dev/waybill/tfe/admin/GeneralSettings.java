package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * The installation's limits and defaults.
 *
 * @since 0.2
 */
public final class GeneralSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public GeneralSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether only site administrators may create organizations. */
    public boolean limitUserOrganizationCreation() {
        return flag("limit-user-organization-creation");
    }

    /** Tells whether requests are limited. */
    public boolean apiRateLimitingEnabled() {
        return flag("api-rate-limiting-enabled");
    }

    /** Returns how many requests a second a client may make. */
    public Optional<Integer> apiRateLimit() {
        return optionalInteger("api-rate-limit");
    }

    /** Returns how long a plan may take, such as {@code 2h}. */
    public Optional<String> planTimeout() {
        return optionalText("plan-timeout");
    }

    /** Returns how long an apply may take, such as {@code 24h}. */
    public Optional<String> applyTimeout() {
        return optionalText("apply-timeout");
    }

    /** Tells whether a new workspace shares its state with its whole organization. */
    public boolean defaultRemoteStateAccess() {
        return flag("default-remote-state-access");
    }

    /** Tells whether a pull request gets a passing status from the workspaces that it does not touch. */
    public boolean passUntriggeredPlans() {
        return flag("send-passing-statuses-for-untriggered-speculative-plans");
    }

    /** Tells whether pull requests from forks are planned. */
    public boolean planForks() {
        return flag("allow-speculative-plans-on-pull-requests-from-forks");
    }

    /** Tells whether site administrators need a second factor. */
    public boolean requireTwoFactorForAdmins() {
        return flag("require-two-factor-for-admins");
    }
}
