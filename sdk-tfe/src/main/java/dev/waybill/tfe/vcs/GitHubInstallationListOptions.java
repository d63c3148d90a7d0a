package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ListOptions;

/**
 * Narrows a listing of the GitHub App's installations.
 *
 * @since 0.2
 */
public final class GitHubInstallationListOptions extends ListOptions {
    private GitHubInstallationListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps that of the GitHub user or organization with this name. */
        public Builder name(String name) {
            return set("filter[name]", name);
        }

        /** Keeps the one to which GitHub gives this number. */
        public Builder installationId(int installationId) {
            return set("filter[installation_id]", installationId);
        }

        /** Takes an immutable snapshot. */
        public GitHubInstallationListOptions build() {
            return new GitHubInstallationListOptions(this);
        }
    }
}
