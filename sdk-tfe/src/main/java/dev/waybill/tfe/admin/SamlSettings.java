package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * How users sign in through SAML.
 *
 * @since 0.2
 */
public final class SamlSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public SamlSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether they do. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Tells whether the sign-in page shows the identity provider's answer. */
    public boolean debug() {
        return flag("debug");
    }

    /** Returns the identity provider: {@code okta}, {@code entra} or {@code saml}. */
    public Optional<String> providerType() {
        return optionalText("provider-type");
    }

    /** Returns the identity provider's certificate, in PEM. */
    public Optional<String> idpCert() {
        return optionalText("idp-cert");
    }

    /** Returns its previous certificate, which is trusted until revoked. */
    public Optional<String> oldIdpCert() {
        return optionalText("old-idp-cert");
    }

    /** Returns where users sign in. */
    public Optional<String> ssoEndpointUrl() {
        return optionalText("sso-endpoint-url");
    }

    /** Returns where users sign out. */
    public Optional<String> sloEndpointUrl() {
        return optionalText("slo-endpoint-url");
    }

    /** Returns where the identity provider sends its answer. */
    public Optional<String> acsConsumerUrl() {
        return optionalText("acs-consumer-url");
    }

    /** Returns where the installation describes itself. */
    public Optional<String> metadataUrl() {
        return optionalText("metadata-url");
    }

    /** Returns the attribute that holds a user's name. */
    public Optional<String> attrUsername() {
        return optionalText("attr-username");
    }

    /** Returns the attribute that holds a user's teams. */
    public Optional<String> attrGroups() {
        return optionalText("attr-groups");
    }

    /** Returns the attribute that marks a site administrator. */
    public Optional<String> attrSiteAdmin() {
        return optionalText("attr-site-admin");
    }

    /** Returns the team whose members are site administrators. */
    public Optional<String> siteAdminRole() {
        return optionalText("site-admin-role");
    }

    /** Tells whether the identity provider decides who is in which team. */
    public boolean teamManagementEnabled() {
        return flag("team-management-enabled");
    }

    /** Returns for how many seconds after signing in a user's tokens work. */
    public Optional<Integer> ssoApiTokenSessionTimeout() {
        return optionalInteger("sso-api-token-session-timeout");
    }

    /** Tells whether the installation signs its requests. */
    public boolean authnRequestsSigned() {
        return flag("authn-requests-signed");
    }

    /** Tells whether the identity provider must sign its assertions. */
    public boolean wantAssertionsSigned() {
        return flag("want-assertions-signed");
    }

    /** Returns the installation's own certificate, in PEM. */
    public Optional<String> certificate() {
        return optionalText("certificate");
    }

    /** Returns the algorithm of signatures, such as {@code SHA256}. */
    public Optional<String> signatureSigningMethod() {
        return optionalText("signature-signing-method");
    }

    /** Returns the algorithm of digests, such as {@code SHA256}. */
    public Optional<String> signatureDigestMethod() {
        return optionalText("signature-digest-method");
    }
}
