package dev.waybill.tfe.registry;

import dev.waybill.tfe.Options;

/**
 * The repository of a module. Creating needs the identifier, and an OAuth token or a GitHub App installation.
 *
 * @since 0.2
 */
public final class ModuleRepoOptions extends Options {
    private ModuleRepoOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the repository, as in {@code acme/terraform-aws-network}. */
        public Builder identifier(String identifier) {
            return set("identifier", identifier);
        }

        /** Sets the name to show, which for most providers is the identifier. */
        public Builder displayIdentifier(String displayIdentifier) {
            return set("display-identifier", displayIdentifier);
        }

        /** Sets the connection through which it is read. */
        public Builder oauthTokenId(String oauthTokenId) {
            return set("oauth-token-id", oauthTokenId);
        }

        /** Sets the installation through which it is read. */
        public Builder githubAppInstallationId(String value) {
            return set("github-app-installation-id", value);
        }

        /** Sets the branch to follow, in place of tags. */
        public Builder branch(String branch) {
            return set("branch", branch);
        }

        /** Sets whether each tag that is a version number makes a version. */
        public Builder tags(boolean enabled) {
            return set("tags", enabled);
        }

        /** Sets what comes before the version number in this module's tags. */
        public Builder tagPrefix(String tagPrefix) {
            return set("tag-prefix", tagPrefix);
        }

        /** Sets the folder that holds the module. */
        public Builder sourceDirectory(String sourceDirectory) {
            return set("source-directory", sourceDirectory);
        }

        /** Takes an immutable snapshot. */
        public ModuleRepoOptions build() {
            return new ModuleRepoOptions(this);
        }
    }
}
