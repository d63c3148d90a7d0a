package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * Something that happened between the server and a version control provider.
 *
 * @since 0.2
 */
public final class VcsEvent extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public VcsEvent(ApiObject source) {
        super(source);
    }

    /** Returns {@code info} or {@code error}. */
    public String level() {
        return text("level");
    }

    /** Returns what happened. */
    public String message() {
        return text("message");
    }

    /** Returns what to do about it. */
    public Optional<String> suggestedAction() {
        return optionalText("suggested-action");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the connection. */
    public Related<OAuthClient> oauthClient() {
        return related("oauth-client", OAuthClient::new);
    }

    /** Returns the connection's token. */
    public Related<OAuthToken> oauthToken() {
        return related("oauth-token", OAuthToken::new);
    }
}
