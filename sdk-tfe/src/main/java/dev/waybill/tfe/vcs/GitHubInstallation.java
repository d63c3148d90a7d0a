package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * The GitHub App, as installed for one GitHub user or organization.
 *
 * @since 0.2
 */
public final class GitHubInstallation extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public GitHubInstallation(ApiObject source) {
        super(source);
    }

    /** Returns the name of that user or organization. */
    public String name() {
        return text("name");
    }

    /** Returns the number that GitHub gives it. */
    public Optional<Integer> installationId() {
        return optionalInteger("installation-id");
    }

    /** Returns {@code User} or {@code Organization}. */
    public Optional<String> installationType() {
        return optionalText("installation-type");
    }

    /** Returns its page on GitHub. */
    public Optional<String> installationUrl() {
        return optionalText("installation-url");
    }

    /** Returns the avatar of that user or organization. */
    public Optional<String> iconUrl() {
        return optionalText("icon-url");
    }
}
