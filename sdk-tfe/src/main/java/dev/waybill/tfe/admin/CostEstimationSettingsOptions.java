package dev.waybill.tfe.admin;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/**
 * A change to the accounts with which prices are looked up.
 *
 * @since 0.2
 */
public final class CostEstimationSettingsOptions extends Options {
    private CostEstimationSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether costs are estimated. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets the id of the key for AWS. */
        public Builder awsAccessKeyId(String awsAccessKeyId) {
            return set("aws-access-key-id", awsAccessKeyId);
        }

        /** Sets the secret of the key for AWS. */
        public Builder awsSecretKey(Secret awsSecretKey) {
            return set("aws-secret-key", awsSecretKey);
        }

        /** Sets the service account's key for Google Cloud, as JSON. */
        public Builder gcpCredentials(Secret gcpCredentials) {
            return set("gcp-credentials", gcpCredentials);
        }

        /** Sets the application on Azure. */
        public Builder azureClientId(String azureClientId) {
            return set("azure-client-id", azureClientId);
        }

        /** Sets that application's secret. */
        public Builder azureClientSecret(Secret azureClientSecret) {
            return set("azure-client-secret", azureClientSecret);
        }

        /** Sets the subscription on Azure. */
        public Builder azureSubscriptionId(String azureSubscriptionId) {
            return set("azure-subscription-id", azureSubscriptionId);
        }

        /** Sets the tenant on Azure. */
        public Builder azureTenantId(String azureTenantId) {
            return set("azure-tenant-id", azureTenantId);
        }

        /** Takes an immutable snapshot. */
        public CostEstimationSettingsOptions build() {
            return new CostEstimationSettingsOptions(this);
        }
    }
}
