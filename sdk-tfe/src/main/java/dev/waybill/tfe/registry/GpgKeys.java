package dev.waybill.tfe.registry;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Map;

/**
 * Calls on the public keys by which Terraform checks an organization's private providers. Thread-safe.
 *
 * @since 0.2
 */
public final class GpgKeys {
    private static final String KEYS = "/api/registry/private/v2/gpg-keys";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#gpgKeys()} does, which is the usual way here. */
    public GpgKeys(Api api) {
        this.api = api;
    }

    /** Lists an organization's keys. */
    public PagedList<GpgKey> list(String organization) {
        return api.get(KEYS).query("filter[namespace]", organization).list(GpgKey::new);
    }

    /** Reads a key by its {@link GpgKey#keyId()}. */
    public GpgKey read(String organization, String keyId) {
        return api.get(KEYS + "/{}/{}", organization, keyId).one(GpgKey::new);
    }

    /** Adds a public key, as {@code gpg --armor --export} prints it. */
    public GpgKey create(String organization, String asciiArmor) {
        return api.post(KEYS)
                .attributes("gpg-keys", Map.of("namespace", organization, "ascii-armor", asciiArmor))
                .one(GpgKey::new);
    }

    /** Hands a key to another organization. */
    public GpgKey move(String organization, String keyId, String newOrganization) {
        return api.patch(KEYS + "/{}/{}", organization, keyId)
                .attributes("gpg-keys", Map.of("namespace", newOrganization))
                .once()
                .one(GpgKey::new);
    }

    /** Deletes a key. */
    public void delete(String organization, String keyId) {
        api.delete(KEYS + "/{}/{}", organization, keyId).send();
    }
}
