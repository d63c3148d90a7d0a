package dev.waybill.tfe.sshkeys;

import dev.waybill.tfe.ApiObject;

/** A stored SSH private key. The key itself cannot be read back. */
public final class SshKey extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public SshKey(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }
}
