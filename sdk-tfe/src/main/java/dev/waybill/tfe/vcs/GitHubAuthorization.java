package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.Optional;

/**
 * A user's consent to the GitHub App.
 *
 * @since 0.2
 */
public final class GitHubAuthorization extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public GitHubAuthorization(ApiObject source) {
        super(source);
    }

    /** Returns the user's name on GitHub. */
    public Optional<String> githubUsername() {
        return optionalText("github-username");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the user. */
    public Related<User> user() {
        return related("user", User::new);
    }
}
