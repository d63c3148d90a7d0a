package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.RelatedList;
import java.util.Optional;

/**
 * A user as a site administrator sees them.
 *
 * @since 0.2
 */
public final class AdminUser extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AdminUser(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String username() {
        return text("username");
    }

    /** Returns the address. */
    public Optional<String> email() {
        return optionalText("email");
    }

    /** Tells whether they are a site administrator. */
    public boolean isAdmin() {
        return flag("is-admin");
    }

    /** Tells whether they are suspended. */
    public boolean isSuspended() {
        return flag("is-suspended");
    }

    /** Tells whether the user stands for a team or an organization. */
    public boolean isServiceAccount() {
        return flag("is-service-account");
    }

    /** Tells whether they have a second factor. */
    public boolean twoFactorEnabled() {
        return flag("two-factor.enabled");
    }

    /** Returns the organizations that they belong to. */
    public RelatedList<AdminOrganization> organizations() {
        return relatedList("organizations", AdminOrganization::new);
    }
}
