package dev.waybill.tfe.vcs;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * The settings of a connection to a version control provider. Creating needs the provider, both its URLs and the
 * credentials that it uses.
 */
public final class OAuthClientOptions extends Options {
    private OAuthClientOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Sets the display name. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Shows the provider's name instead. */
        public Builder clearName() {
            return clear("name");
        }

        /** Sets the product. */
        public Builder serviceProvider(ServiceProvider serviceProvider) {
            return set("service-provider", serviceProvider);
        }

        /** Sets the provider's home page. */
        public Builder httpUrl(String httpUrl) {
            return set("http-url", httpUrl);
        }

        /** Sets the base of the provider's API. */
        public Builder apiUrl(String apiUrl) {
            return set("api-url", apiUrl);
        }

        /** Gives a personal access token, so that nobody has to authorize in a browser. */
        public Builder oauthTokenString(Secret oauthTokenString) {
            return set("oauth-token-string", oauthTokenString);
        }

        /** Sets the OAuth application's client id. */
        public Builder key(String key) {
            return set("key", key);
        }

        /** Sets the OAuth application's secret or, for Bitbucket Data Center, the application link's private key. */
        public Builder secret(Secret secret) {
            return set("secret", secret);
        }

        /** Gives the SSH private key that Azure DevOps Server needs. */
        public Builder privateKey(Secret privateKey) {
            return set("private-key", privateKey);
        }

        /** Gives the public key of a Bitbucket Data Center application link. */
        public Builder rsaPublicKey(String rsaPublicKey) {
            return set("rsa-public-key", rsaPublicKey);
        }

        /** Sets the Microsoft Entra tenant of an Azure DevOps connection. */
        public Builder adoEntraTenantId(String adoEntraTenantId) {
            return set("ado-entra-tenant-id", adoEntraTenantId);
        }

        /** Sets whether every project may use it, as is the default. */
        public Builder organizationScoped(boolean enabled) {
            return set("organization-scoped", enabled);
        }

        /** Lets exactly these projects use it. */
        public Builder projectIds(Collection<String> ids) {
            return relateAll("projects", "projects", ids);
        }

        /** Reaches a private provider through this pool's agents. */
        public Builder agentPoolId(String id) {
            return relate("agent-pool", "agent-pools", id);
        }

        /** Reaches the provider directly again. */
        public Builder clearAgentPoolId() {
            return unrelate("agent-pool");
        }

        /** Takes an immutable snapshot. */
        public OAuthClientOptions build() {
            return new OAuthClientOptions(this);
        }
    }
}
