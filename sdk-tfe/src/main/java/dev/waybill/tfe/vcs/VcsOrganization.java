package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;

/** An account or group at the provider that an OAuth token can reach. */
public final class VcsOrganization extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public VcsOrganization(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }
}
