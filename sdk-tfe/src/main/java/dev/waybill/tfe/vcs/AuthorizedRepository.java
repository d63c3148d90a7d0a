package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;

/** A repository that an OAuth token can reach. */
public final class AuthorizedRepository extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AuthorizedRepository(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the name with its owner, as the provider shows it. */
    public String displayIdentifier() {
        return text("display-identifier");
    }

    /** Returns the token. */
    public Related<OAuthToken> oauthToken() {
        return related("oauth-token", OAuthToken::new);
    }
}
