package dev.waybill.tfe.tokens;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.util.Collection;

/**
 * Calls on teams' tokens. A team has any number with descriptions, and at most one legacy token without.
 * Thread-safe.
 *
 * @since 0.2
 */
public final class TeamTokens {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#teamTokens()} does, which is the usual way here. */
    public TeamTokens(Api api) {
        this.api = api;
    }

    /** Lists the tokens of all an organization's teams, without their secrets. */
    public PagedList<AuthenticationToken> list(String organization) {
        return list(organization, TeamTokenListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<AuthenticationToken> list(String organization, TeamTokenListOptions options) {
        return api.get("/organizations/{}/team-tokens", organization)
                .query(options)
                .list(AuthenticationToken::new);
    }

    /** Creates one more token. Store its secret at once: it is never shown again. */
    public AuthenticationToken create(String teamId, TokenOptions options) {
        return api.post("/teams/{}/authentication-tokens", teamId)
                .body("authentication-tokens", options)
                .one(AuthenticationToken::new);
    }

    /** Revokes several tokens at once. */
    public void delete(String organization, Collection<String> tokenIds) {
        api.delete("/organizations/{}/team-tokens", organization)
                .identifiers("authentication-tokens", tokenIds)
                .send();
    }

    /** Reads the legacy token, without its secret. */
    public AuthenticationToken readLegacy(String teamId) {
        return api.get("/teams/{}/authentication-token", teamId).one(AuthenticationToken::new);
    }

    /** Creates the legacy token, which revokes the one before. */
    public AuthenticationToken regenerateLegacy(String teamId, TokenOptions options) {
        return api.post("/teams/{}/authentication-token", teamId)
                .body("authentication-token", options)
                .one(AuthenticationToken::new);
    }

    /** Revokes the legacy token. */
    public void deleteLegacy(String teamId) {
        api.delete("/teams/{}/authentication-token", teamId).send();
    }
}
