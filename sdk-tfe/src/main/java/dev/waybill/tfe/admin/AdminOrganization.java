package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.RelatedList;
import java.util.Optional;

/**
 * An organization as a site administrator sees it. Its id is its name.
 *
 * @since 0.2
 */
public final class AdminOrganization extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AdminOrganization(ApiObject source) {
        super(source);
    }

    /** Returns the id that survives a renaming. */
    public Optional<String> externalId() {
        return optionalText("external-id");
    }

    /** Returns the address of its owners. */
    public Optional<String> notificationEmail() {
        return optionalText("notification-email");
    }

    /** Tells whether it uses single sign-on. */
    public boolean ssoEnabled() {
        return flag("sso-enabled");
    }

    /** Tells whether its members are locked out. */
    public boolean isDisabled() {
        return flag("is-disabled");
    }

    /** Tells whether it may use beta versions of Terraform. */
    public boolean accessBetaTools() {
        return flag("access-beta-tools");
    }

    /** Tells whether every organization may use its modules. */
    public boolean globalModuleSharing() {
        return flag("global-module-sharing");
    }

    /** Tells whether every organization may use its providers. */
    public boolean globalProviderSharing() {
        return flag("global-provider-sharing");
    }

    /** Returns how long a plan may take, such as {@code 2h}. */
    public Optional<String> planTimeout() {
        return optionalText("plan-timeout");
    }

    /** Returns how long an apply may take, such as {@code 24h}. */
    public Optional<String> applyTimeout() {
        return optionalText("apply-timeout");
    }

    /** Returns how many workspaces it may have. */
    public Optional<Integer> workspaceLimit() {
        return optionalInteger("workspace-limit");
    }

    /** Returns its owners. */
    public RelatedList<AdminUser> owners() {
        return relatedList("owners", AdminUser::new);
    }
}
