package dev.waybill.tfe.hyok;

import dev.waybill.tfe.Api;

/**
 * Calls on the identities with which agents sign in to a key service. Thread-safe.
 *
 * @since 0.2
 */
public final class OidcConfigurations {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#oidcConfigurations()} does, which is the usual way here. */
    public OidcConfigurations(Api api) {
        this.api = api;
    }

    /** Creates a configuration. */
    public OidcConfiguration create(String organization, OidcKind kind, OidcConfigurationOptions options) {
        return api.post("/organizations/{}/oidc-configurations", organization)
                .body(kind.toString(), options)
                .one(OidcConfiguration::new);
    }

    /** Reads a configuration. */
    public OidcConfiguration read(String configurationId) {
        return api.get("/oidc-configurations/{}", configurationId).one(OidcConfiguration::new);
    }

    /** Changes the settings that the options name. The kind must be the one that it has. */
    public OidcConfiguration update(String configurationId, OidcKind kind, OidcConfigurationOptions options) {
        return api.patch("/oidc-configurations/{}", configurationId)
                .body(kind.toString(), options)
                .one(OidcConfiguration::new);
    }

    /** Deletes a configuration. */
    public void delete(String configurationId) {
        api.delete("/oidc-configurations/{}", configurationId).send();
    }
}
