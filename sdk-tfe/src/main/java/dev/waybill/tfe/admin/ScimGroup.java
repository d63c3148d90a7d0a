package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;

/**
 * A group at the identity provider.
 *
 * @since 0.2
 */
public final class ScimGroup extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ScimGroup(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }
}
