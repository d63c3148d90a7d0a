package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/** An authorization with a version control provider. Its id connects a workspace to a repository. */
public final class OAuthToken extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public OAuthToken(ApiObject source) {
        super(source);
    }

    /** Returns the provider's account that gave it. */
    public Optional<String> serviceProviderUser() {
        return optionalText("service-provider-user");
    }

    /** Tells whether a key is stored for cloning submodules. */
    public boolean hasSshKey() {
        return flag("has-ssh-key");
    }

    /** Returns the provider's id for that account. */
    public Optional<String> uid() {
        return optionalText("uid");
    }

    /** Returns when it was given. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns the connection that it was obtained through. */
    public Related<OAuthClient> oauthClient() {
        return related("oauth-client", OAuthClient::new);
    }
}
