package dev.waybill.tfe.tokens;

import dev.waybill.tfe.Api;

/** Calls on a user, team or agent token whose id is known. Thread-safe. */
public final class AuthenticationTokens {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#authenticationTokens()} does, which is the usual way here. */
    public AuthenticationTokens(Api api) {
        this.api = api;
    }

    /** Reads a token, without its secret. */
    public AuthenticationToken read(String tokenId) {
        return api.get("/authentication-tokens/{}", tokenId).one(AuthenticationToken::new);
    }

    /** Revokes a token at once. */
    public void delete(String tokenId) {
        api.delete("/authentication-tokens/{}", tokenId).send();
    }
}
