package dev.waybill.tfe.tags;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the tag keys that an organization keeps for itself. Thread-safe.
 *
 * @since 0.2
 */
public final class ReservedTagKeys {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#reservedTagKeys()} does, which is the usual way here. */
    public ReservedTagKeys(Api api) {
        this.api = api;
    }

    /** Lists an organization's reserved keys. */
    public PagedList<ReservedTagKey> list(String organization) {
        return api.get("/organizations/{}/reserved-tag-keys", organization).list(ReservedTagKey::new);
    }

    /** Reserves a key. */
    public ReservedTagKey create(String organization, ReservedTagKeyOptions options) {
        return api.post("/organizations/{}/reserved-tag-keys", organization)
                .body("reserved-tag-keys", options)
                .one(ReservedTagKey::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public ReservedTagKey update(String keyId, ReservedTagKeyOptions options) {
        return api.patch("/reserved-tag-keys/{}", keyId)
                .body("reserved-tag-keys", keyId, options)
                .one(ReservedTagKey::new);
    }

    /** Frees a key. */
    public void delete(String keyId) {
        api.delete("/reserved-tag-keys/{}", keyId).send();
    }
}
