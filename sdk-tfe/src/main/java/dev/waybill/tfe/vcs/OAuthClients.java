package dev.waybill.tfe.vcs;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;

/**
 * Calls on connections to version control providers. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/oauth-clients">API's page</a>.
 */
public final class OAuthClients {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#oauthClients()} does, which is the usual way here. */
    public OAuthClients(Api api) {
        this.api = api;
    }

    /** Lists an organization's connections. */
    public PagedList<OAuthClient> list(String organization) {
        return list(organization, OAuthClientListOptions.builder().build());
    }

    /** Is {@link #list(String)} with more details. */
    public PagedList<OAuthClient> list(String organization, OAuthClientListOptions options) {
        return api.get("/organizations/{}/oauth-clients", organization)
                .query(options)
                .list(OAuthClient::new);
    }

    /** Reads a connection. */
    public OAuthClient read(String oauthClientId, OAuthClientInclude... includes) {
        return api.get("/oauth-clients/{}", oauthClientId).include(includes).one(OAuthClient::new);
    }

    /** Reads a connection and finds the workspaces that deleting it would disconnect. */
    public OAuthClient readWithAffectedWorkspaces(String oauthClientId) {
        return api.get("/oauth-clients/{}", oauthClientId)
                .query("show_affected_workspaces", true)
                .one(OAuthClient::new);
    }

    /** Creates a connection. */
    public OAuthClient create(String organization, OAuthClientOptions options) {
        return api.post("/organizations/{}/oauth-clients", organization)
                .body("oauth-clients", options)
                .one(OAuthClient::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public OAuthClient update(String oauthClientId, OAuthClientOptions options) {
        return api.patch("/oauth-clients/{}", oauthClientId)
                .body("oauth-clients", oauthClientId, options)
                .one(OAuthClient::new);
    }

    /** Deletes a connection, which disconnects every workspace that uses it from its repository. */
    public void delete(String oauthClientId) {
        api.delete("/oauth-clients/{}", oauthClientId).send();
    }

    /** Lets more projects use a connection. */
    public void addProjects(String oauthClientId, Collection<String> projectIds) {
        api.post("/oauth-clients/{}/relationships/projects", oauthClientId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Stops projects from using a connection. */
    public void removeProjects(String oauthClientId, Collection<String> projectIds) {
        api.delete("/oauth-clients/{}/relationships/projects", oauthClientId)
                .identifiers("projects", projectIds)
                .send();
    }
}
