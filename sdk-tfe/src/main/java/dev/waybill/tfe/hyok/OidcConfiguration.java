package dev.waybill.tfe.hyok;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.util.Optional;

/**
 * An identity at a key service. It has only the fields of its kind.
 *
 * @since 0.2
 */
public final class OidcConfiguration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public OidcConfiguration(ApiObject source) {
        super(source);
    }

    /** Returns the key service that it is for. */
    public OidcKind kind() {
        return OidcKind.of(resourceType());
    }

    /** Returns the role to assume, on AWS. */
    public Optional<String> roleArn() {
        return optionalText("role-arn");
    }

    /** Returns the region, on AWS or Google Cloud. */
    public Optional<String> region() {
        return optionalText("region");
    }

    /** Returns the application, on Azure. */
    public Optional<String> clientId() {
        return optionalText("client-id");
    }

    /** Returns the subscription, on Azure. */
    public Optional<String> subscriptionId() {
        return optionalText("subscription-id");
    }

    /** Returns the tenant, on Azure. */
    public Optional<String> tenantId() {
        return optionalText("tenant-id");
    }

    /** Returns the service account, on Google Cloud. */
    public Optional<String> serviceAccountEmail() {
        return optionalText("service-account-email");
    }

    /** Returns the project's number, on Google Cloud. */
    public Optional<String> projectNumber() {
        return optionalText("project-number");
    }

    /** Returns the workload identity provider's full name, on Google Cloud. */
    public Optional<String> workloadProviderName() {
        return optionalText("workload-provider-name");
    }

    /** Returns the server's URL, for Vault. */
    public Optional<String> address() {
        return optionalText("address");
    }

    /** Returns the role, for Vault. */
    public Optional<String> role() {
        return optionalText("role");
    }

    /** Returns the namespace, for Vault. */
    public Optional<String> namespace() {
        return optionalText("namespace");
    }

    /** Returns where the JWT method is mounted, for Vault. */
    public Optional<String> authPath() {
        return optionalText("auth-path");
    }

    /** Returns the authority to trust, in base64, for Vault. */
    public Optional<String> encodedCaCert() {
        return optionalText("encoded-ca-cert");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }
}
