package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.Options;

/**
 * The connection of a workspace to a repository. A new one needs an identifier and either an OAuth token or a GitHub
 * App installation; an update changes only the fields that are set.
 */
public final class VcsRepoOptions extends Options {
    private VcsRepoOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names the repository in the provider's own form, such as {@code acme/network}. */
        public Builder identifier(String identifier) {
            return set("identifier", identifier);
        }

        /** Follows this branch; blank, the default, follows the repository's default branch. */
        public Builder branch(String branch) {
            return set("branch", branch);
        }

        /** Fetches submodules too. Off by default. */
        public Builder ingressSubmodules(boolean enabled) {
            return set("ingress-submodules", enabled);
        }

        /** Connects through an OAuth token. */
        public Builder oauthTokenId(String oauthTokenId) {
            return set("oauth-token-id", oauthTokenId);
        }

        /** Drops the OAuth token, when changing to a GitHub App. */
        public Builder clearOauthTokenId() {
            return clear("oauth-token-id");
        }

        /** Connects through a GitHub App. */
        public Builder githubAppInstallationId(String githubAppInstallationId) {
            return set("github-app-installation-id", githubAppInstallationId);
        }

        /** Drops the GitHub App, when changing to an OAuth token. */
        public Builder clearGithubAppInstallationId() {
            return clear("github-app-installation-id");
        }

        /** Starts runs for matching Git tags, whatever the branch, and not for pushes. */
        public Builder tagsRegex(String tagsRegex) {
            return set("tags-regex", tagsRegex);
        }

        /** Goes back to starting runs for pushes. */
        public Builder clearTagsRegex() {
            return clear("tags-regex");
        }

        /** Takes an immutable snapshot. */
        public VcsRepoOptions build() {
            return new VcsRepoOptions(this);
        }
    }
}
