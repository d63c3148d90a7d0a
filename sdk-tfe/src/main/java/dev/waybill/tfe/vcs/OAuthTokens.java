package dev.waybill.tfe.vcs;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Map;

/**
 * Calls on authorizations with version control providers. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/oauth-tokens">API's page</a>.
 */
public final class OAuthTokens {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#oauthTokens()} does, which is the usual way here. */
    public OAuthTokens(Api api) {
        this.api = api;
    }

    /** Lists the tokens of all an organization's connections. */
    public PagedList<OAuthToken> list(String organization) {
        return list(organization, OAuthTokenListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<OAuthToken> list(String organization, OAuthTokenListOptions options) {
        return api.get("/organizations/{}/oauth-tokens", organization)
                .query(options)
                .list(OAuthToken::new);
    }

    /** Lists the tokens of one connection. */
    public PagedList<OAuthToken> listForClient(String oauthClientId) {
        return api.get("/oauth-clients/{}/oauth-tokens", oauthClientId).list(OAuthToken::new);
    }

    /** Reads a token. */
    public OAuthToken read(String oauthTokenId) {
        return api.get("/oauth-tokens/{}", oauthTokenId).one(OAuthToken::new);
    }

    /** Stores the private key with which Git submodules are cloned. */
    public OAuthToken updateSshKey(String oauthTokenId, Secret privateKey) {
        return api.patch("/oauth-tokens/{}", oauthTokenId)
                .data(Map.of(
                        "type",
                        "oauth-tokens",
                        "id",
                        oauthTokenId,
                        "attributes",
                        Map.of("ssh-key", privateKey.reveal())))
                .conceal(privateKey)
                .one(OAuthToken::new);
    }

    /** Deletes a token. The server allows ten of these a minute. */
    public void delete(String oauthTokenId) {
        api.delete("/oauth-tokens/{}", oauthTokenId).send();
    }

    /** Lists the accounts and groups that a token can reach at the provider. */
    public PagedList<VcsOrganization> listVcsOrganizations(String oauthTokenId) {
        return api.get("/oauth-tokens/{}/vcs-organizations", oauthTokenId)
                .unpaged()
                .list(VcsOrganization::new);
    }

    /** Lists the repositories that a token can reach. */
    public PagedList<AuthorizedRepository> listRepositories(String oauthTokenId) {
        return api.get("/oauth-tokens/{}/authorized-repos", oauthTokenId).list(AuthorizedRepository::new);
    }

    /** Lists the repositories that a token can reach in one of the provider's accounts or groups. */
    public PagedList<AuthorizedRepository> listRepositories(String oauthTokenId, String vcsOrganization) {
        return api.get("/oauth-tokens/{}/authorized-repos", oauthTokenId)
                .query("organization", vcsOrganization)
                .list(AuthorizedRepository::new);
    }
}
