package dev.waybill.tfe.tokens;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Lists and creates a user's own tokens. {@link AuthenticationTokens} reads and revokes them. Thread-safe.
 *
 * @since 0.2
 */
public final class UserTokens {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#userTokens()} does, which is the usual way here. */
    public UserTokens(Api api) {
        this.api = api;
    }

    /** Lists a user's tokens, without their secrets. */
    public PagedList<AuthenticationToken> list(String userId) {
        return api.get("/users/{}/authentication-tokens", userId).list(AuthenticationToken::new);
    }

    /** Creates a token. Store its secret at once: it is never shown again. */
    public AuthenticationToken create(String userId, TokenOptions options) {
        return api.post("/users/{}/authentication-tokens", userId)
                .body("authentication-tokens", options)
                .one(AuthenticationToken::new);
    }
}
