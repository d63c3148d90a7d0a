package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * The accounts with which the installation looks up prices.
 *
 * @since 0.2
 */
public final class CostEstimationSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public CostEstimationSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether costs are estimated. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Tells whether AWS's prices are looked up. */
    public boolean awsEnabled() {
        return flag("aws-enabled");
    }

    /** Tells whether Google Cloud's prices are looked up. */
    public boolean gcpEnabled() {
        return flag("gcp-enabled");
    }

    /** Tells whether Azure's prices are looked up. */
    public boolean azureEnabled() {
        return flag("azure-enabled");
    }

    /** Returns the id of the key for AWS. */
    public Optional<String> awsAccessKeyId() {
        return optionalText("aws-access-key-id");
    }

    /** Returns the application on Azure. */
    public Optional<String> azureClientId() {
        return optionalText("azure-client-id");
    }

    /** Returns the subscription on Azure. */
    public Optional<String> azureSubscriptionId() {
        return optionalText("azure-subscription-id");
    }

    /** Returns the tenant on Azure. */
    public Optional<String> azureTenantId() {
        return optionalText("azure-tenant-id");
    }
}
