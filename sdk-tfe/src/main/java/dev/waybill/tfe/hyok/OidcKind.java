package dev.waybill.tfe.hyok;

import dev.waybill.core.Choice;

/**
 * The key service that an OIDC configuration is for.
 *
 * @since 0.2
 */
public final class OidcKind extends Choice {
    /** AWS KMS. */
    public static final OidcKind AWS = of("aws-oidc-configurations");

    /** Azure Key Vault. */
    public static final OidcKind AZURE = of("azure-oidc-configurations");

    /** Google Cloud KMS. */
    public static final OidcKind GCP = of("gcp-oidc-configurations");

    /** HashiCorp Vault. */
    public static final OidcKind VAULT = of("vault-oidc-configurations");

    private OidcKind(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static OidcKind of(String value) {
        return new OidcKind(value);
    }
}
