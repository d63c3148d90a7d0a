package dev.waybill.tfe.hyok;

import dev.waybill.tfe.Options;

/**
 * An identity at a key service to create or change. Set only the fields of its kind.
 *
 * @since 0.2
 */
public final class OidcConfigurationOptions extends Options {
    private OidcConfigurationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the role to assume, on AWS. */
        public Builder roleArn(String roleArn) {
            return set("role-arn", roleArn);
        }

        /** Sets the region, on AWS or Google Cloud. */
        public Builder region(String region) {
            return set("region", region);
        }

        /** Sets the application, on Azure. */
        public Builder clientId(String clientId) {
            return set("client-id", clientId);
        }

        /** Sets the subscription, on Azure. */
        public Builder subscriptionId(String subscriptionId) {
            return set("subscription-id", subscriptionId);
        }

        /** Sets the tenant, on Azure. */
        public Builder tenantId(String tenantId) {
            return set("tenant-id", tenantId);
        }

        /** Sets the service account, on Google Cloud. */
        public Builder serviceAccountEmail(String serviceAccountEmail) {
            return set("service-account-email", serviceAccountEmail);
        }

        /** Sets the project's number, on Google Cloud. */
        public Builder projectNumber(String projectNumber) {
            return set("project-number", projectNumber);
        }

        /** Sets the workload identity provider's full name, on Google Cloud. */
        public Builder workloadProviderName(String value) {
            return set("workload-provider-name", value);
        }

        /** Sets the server's URL, for Vault. */
        public Builder address(String address) {
            return set("address", address);
        }

        /** Sets the role, for Vault. */
        public Builder role(String role) {
            return set("role", role);
        }

        /** Sets the namespace, for Vault. */
        public Builder namespace(String namespace) {
            return set("namespace", namespace);
        }

        /** Sets where the JWT method is mounted, for Vault. */
        public Builder authPath(String authPath) {
            return set("auth-path", authPath);
        }

        /** Sets the authority to trust, in base64, for Vault. */
        public Builder encodedCaCert(String encodedCaCert) {
            return set("encoded-ca-cert", encodedCaCert);
        }

        /** Takes an immutable snapshot. */
        public OidcConfigurationOptions build() {
            return new OidcConfigurationOptions(this);
        }
    }
}
