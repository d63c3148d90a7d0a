package dev.waybill.tfe.sshkeys;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on an organization's SSH keys. These need a user or team token. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/ssh-keys">API's page</a>.
 */
public final class SshKeys {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#sshKeys()} does, which is the usual way here. */
    public SshKeys(Api api) {
        this.api = api;
    }

    /** Lists an organization's keys. */
    public PagedList<SshKey> list(String organization) {
        return api.get("/organizations/{}/ssh-keys", organization).list(SshKey::new);
    }

    /** Reads a key's name. */
    public SshKey read(String sshKeyId) {
        return api.get("/ssh-keys/{}", sshKeyId).one(SshKey::new);
    }

    /** Stores a key. */
    public SshKey create(String organization, SshKeyOptions options) {
        return api.post("/organizations/{}/ssh-keys", organization)
                .body("ssh-keys", options)
                .one(SshKey::new);
    }

    /** Renames a key. */
    public SshKey update(String sshKeyId, SshKeyOptions options) {
        return api.patch("/ssh-keys/{}", sshKeyId)
                .body("ssh-keys", sshKeyId, options)
                .one(SshKey::new);
    }

    /** Deletes a key. */
    public void delete(String sshKeyId) {
        api.delete("/ssh-keys/{}", sshKeyId).send();
    }
}
