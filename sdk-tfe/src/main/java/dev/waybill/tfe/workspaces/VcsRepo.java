package dev.waybill.tfe.workspaces;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.Optional;

/** The repository from which a workspace takes its configuration. */
public final class VcsRepo extends View {
    VcsRepo(Value attributes) {
        super(attributes);
    }

    /**
     * Gives a type to the {@code vcs-repo} of a workspace, a policy set, a module or a stack.
     *
     * @since 0.2
     */
    public static VcsRepo of(Value attributes) {
        return new VcsRepo(attributes);
    }

    /** Returns the name in the provider's own form, such as {@code acme/network}. */
    public String identifier() {
        return text("identifier");
    }

    /** Returns the name as the web interface shows it. */
    public Optional<String> displayIdentifier() {
        return optionalText("display-identifier");
    }

    /** Returns the branch that is followed; empty or blank for the default one. */
    public Optional<String> branch() {
        return optionalText("branch");
    }

    /** Tells whether submodules are fetched too. */
    public boolean ingressSubmodules() {
        return flag("ingress-submodules");
    }

    /** Returns the OAuth connection, unless a GitHub App is used. */
    public Optional<String> oauthTokenId() {
        return optionalText("oauth-token-id");
    }

    /** Returns the GitHub App installation, unless OAuth is used. */
    public Optional<String> githubAppInstallationId() {
        return optionalText("github-app-installation-id");
    }

    /** Returns the pattern of the Git tags that start runs, where tags and not pushes do. */
    public Optional<String> tagsRegex() {
        return optionalText("tags-regex");
    }

    /** Returns the repository's web address. */
    public Optional<String> repositoryHttpUrl() {
        return optionalText("repository-http-url");
    }

    /** Returns the kind of host, such as {@code github}. */
    public Optional<String> serviceProvider() {
        return optionalText("service-provider");
    }

    /** Returns the address at which the host reports pushes. */
    public Optional<Secret> webhookUrl() {
        return secret("webhook-url");
    }
}
