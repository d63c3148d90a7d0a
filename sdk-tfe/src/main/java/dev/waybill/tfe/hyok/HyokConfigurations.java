package dev.waybill.tfe.hyok;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.Options;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the keys with which an organization has its state and plans encrypted. Thread-safe.
 *
 * @since 0.2
 */
public final class HyokConfigurations {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#hyokConfigurations()} does, which is the usual way here. */
    public HyokConfigurations(Api api) {
        this.api = api;
    }

    /** Lists an organization's configurations. */
    public PagedList<HyokConfiguration> list(String organization) {
        return api.get("/organizations/{}/hyok-configurations", organization).list(HyokConfiguration::new);
    }

    /** Reads a configuration. */
    public HyokConfiguration read(String configurationId) {
        return api.get("/hyok-configurations/{}", configurationId).one(HyokConfiguration::new);
    }

    /** Creates a configuration. */
    public HyokConfiguration create(String organization, HyokConfigurationOptions options) {
        return api.post("/organizations/{}/hyok-configurations", organization)
                .body("hyok-configurations", options)
                .one(HyokConfiguration::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public HyokConfiguration update(String configurationId, HyokConfigurationOptions options) {
        return api.patch("/hyok-configurations/{}", configurationId)
                .body("hyok-configurations", options)
                .one(HyokConfiguration::new);
    }

    /** Has an agent try the key. The verdict arrives later, as the configuration's status. */
    public void test(String configurationId) {
        api.post("/hyok-configurations/{}/actions/test", configurationId).send();
    }

    /** Tries settings before they are saved. */
    public void testUnsaved(
            String organization, HyokConfigurationOptions options, OidcKind kind, OidcConfigurationOptions oidc) {
        Value body = Value.emptyMap()
                .with("hyok-configuration.data", resource("hyok-configurations", options))
                .with("oidc-configuration.data", resource(kind.toString(), oidc));
        api.post("/organizations/{}/hyok-configurations/test", organization)
                .body(body)
                .send();
    }

    /** Has the server stop using a key, in the background. */
    public void revoke(String configurationId) {
        api.post("/hyok-configurations/{}/actions/revoke", configurationId).send();
    }

    /** Deletes a configuration that has been revoked. */
    public void delete(String configurationId) {
        api.delete("/hyok-configurations/{}", configurationId).send();
    }

    /** Lists the versions of a configuration's key. */
    public PagedList<HyokKeyVersion> listKeyVersions(String configurationId) {
        return api.get("/hyok-configurations/{}/hyok-customer-key-versions", configurationId)
                .list(HyokKeyVersion::new);
    }

    /** Reads a version of a key. */
    public HyokKeyVersion readKeyVersion(String keyVersionId) {
        return api.get("/hyok-customer-key-versions/{}", keyVersionId).one(HyokKeyVersion::new);
    }

    /** Has the server stop using a version of a key, in the background. */
    public void revokeKeyVersion(String keyVersionId) {
        api.post("/hyok-customer-key-versions/{}/actions/revoke", keyVersionId).send();
    }

    /** Deletes a version that has been revoked. */
    public void deleteKeyVersion(String keyVersionId) {
        api.delete("/hyok-customer-key-versions/{}", keyVersionId).send();
    }

    /** Reads the encrypted key of one state or plan. */
    public HyokDataKey readDataKey(String dataKeyId) {
        return api.get("/hyok-encrypted-data-keys/{}", dataKeyId).one(HyokDataKey::new);
    }

    private static Value resource(String type, Options options) {
        Value resource = Value.emptyMap().with("type", type).with("attributes", options.attributes());
        return options.relationships().asMap().isEmpty()
                ? resource
                : resource.with("relationships", options.relationships());
    }
}
