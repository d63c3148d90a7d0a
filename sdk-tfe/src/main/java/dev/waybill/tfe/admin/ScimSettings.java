package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * How an identity provider provisions users.
 *
 * @since 0.2
 */
public final class ScimSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ScimSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether provisioning is set up. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Tells whether it is halted for now. */
    public boolean paused() {
        return flag("paused");
    }

    /** Returns the group whose members are site administrators. */
    public Optional<String> siteAdminGroupId() {
        return optionalText("site-admin-group-scim-id");
    }

    /** Returns that group's name. */
    public Optional<String> siteAdminGroupName() {
        return optionalText("site-admin-group-display-name");
    }
}
