package dev.waybill.tfe.admin;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/**
 * A change to how users sign in through SAML.
 *
 * @since 0.2
 */
public final class SamlSettingsOptions extends Options {
    private SamlSettingsOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether they do. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets whether the sign-in page shows the identity provider's answer. */
        public Builder debug(boolean enabled) {
            return set("debug", enabled);
        }

        /** Sets the identity provider: {@code okta}, {@code entra} or {@code saml}. */
        public Builder providerType(String providerType) {
            return set("provider-type", providerType);
        }

        /** Sets the identity provider's certificate, in PEM. */
        public Builder idpCert(String idpCert) {
            return set("idp-cert", idpCert);
        }

        /** Sets where users sign in. */
        public Builder ssoEndpointUrl(String ssoEndpointUrl) {
            return set("sso-endpoint-url", ssoEndpointUrl);
        }

        /** Sets where users sign out. */
        public Builder sloEndpointUrl(String sloEndpointUrl) {
            return set("slo-endpoint-url", sloEndpointUrl);
        }

        /** Sets the attribute that holds a user's name. */
        public Builder attrUsername(String attrUsername) {
            return set("attr-username", attrUsername);
        }

        /** Sets the attribute that holds a user's teams. */
        public Builder attrGroups(String attrGroups) {
            return set("attr-groups", attrGroups);
        }

        /** Sets the attribute that marks a site administrator. */
        public Builder attrSiteAdmin(String attrSiteAdmin) {
            return set("attr-site-admin", attrSiteAdmin);
        }

        /** Sets the team whose members are site administrators. */
        public Builder siteAdminRole(String siteAdminRole) {
            return set("site-admin-role", siteAdminRole);
        }

        /** Sets whether the identity provider decides who is in which team. */
        public Builder teamManagementEnabled(boolean enabled) {
            return set("team-management-enabled", enabled);
        }

        /** Sets for how many seconds after signing in a user's tokens work. */
        public Builder ssoApiTokenSessionTimeout(int value) {
            return set("sso-api-token-session-timeout", value);
        }

        /** Sets whether the installation signs its requests. */
        public Builder authnRequestsSigned(boolean enabled) {
            return set("authn-requests-signed", enabled);
        }

        /** Sets whether the identity provider must sign its assertions. */
        public Builder wantAssertionsSigned(boolean enabled) {
            return set("want-assertions-signed", enabled);
        }

        /** Sets the installation's own certificate, in PEM. */
        public Builder certificate(String certificate) {
            return set("certificate", certificate);
        }

        /** Sets that certificate's key, in PEM. */
        public Builder privateKey(Secret privateKey) {
            return set("private-key", privateKey);
        }

        /** Sets the algorithm of signatures, such as {@code SHA256}. */
        public Builder signatureSigningMethod(String value) {
            return set("signature-signing-method", value);
        }

        /** Sets the algorithm of digests, such as {@code SHA256}. */
        public Builder signatureDigestMethod(String value) {
            return set("signature-digest-method", value);
        }

        /** Takes an immutable snapshot. */
        public SamlSettingsOptions build() {
            return new SamlSettingsOptions(this);
        }
    }
}
