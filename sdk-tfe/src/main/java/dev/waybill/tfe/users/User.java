package dev.waybill.tfe.users;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A person or service account. Most fields are shown only to the user themselves. */
public final class User extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public User(ApiObject source) {
        super(source);
    }

    /** Returns the sign-in name. */
    public String username() {
        return text("username");
    }

    /** Returns the confirmed address. */
    public Optional<String> email() {
        return optionalText("email");
    }

    /** Returns a new address that awaits confirmation. */
    public Optional<String> unconfirmedEmail() {
        return optionalText("unconfirmed-email");
    }

    /** Returns where the profile picture is. */
    public Optional<String> avatarUrl() {
        return optionalText("avatar-url");
    }

    /** Returns how the user signs in, such as {@code tfc} or {@code hcp_sso}. */
    public Optional<String> authMethod() {
        return optionalText("auth-method");
    }

    /** Tells whether this stands for a team or organization token rather than a person. */
    public boolean isServiceAccount() {
        return flag("is-service-account");
    }

    /** Tells whether the user administers the installation. */
    public boolean isAdmin() {
        return flag("is-admin");
    }

    /** Returns the older form of {@link #isAdmin()}, which some servers send instead. */
    public boolean isSiteAdmin() {
        return flag("is-site-admin");
    }

    /** Tells whether the session has been raised to administrator rights. */
    public boolean isSudo() {
        return flag("is-sudo");
    }

    /** Tells whether the session began with single sign-on. */
    public boolean isSsoLogin() {
        return flag("is-sso-login");
    }

    /** Tells whether the email address has been confirmed. */
    public boolean isConfirmed() {
        return flag("is-confirmed");
    }

    /** Tells whether the account is managed through HCP. */
    public boolean isUnified() {
        return flag("is-unified");
    }

    /** Tells whether an identity provider manages the account through SCIM. */
    public boolean isScimManaged() {
        return flag("is-scim-managed");
    }

    /** Returns the name that the identity provider uses. */
    public Optional<String> scimUsername() {
        return optionalText("scim-username");
    }

    /** Returns when the identity provider last changed the account. */
    public Optional<Instant> scimUpdatedAt() {
        return optionalTime("scim-updated-at");
    }

    /** Tells whether the account is limited to version 2 of the API. */
    public boolean v2Only() {
        return flag("v2-only");
    }

    /** Tells whether the user may open enterprise support cases. */
    public boolean enterpriseSupport() {
        return flag("enterprise-support");
    }

    /** Tells whether an HCP account is linked. */
    public boolean hasLinkedHcp() {
        return flag("has-linked-hcp");
    }

    /** Tells whether the user has authorized the GitHub App. */
    public boolean hasGitHubAppToken() {
        return flag("has-git-hub-app-token");
    }

    /** Tells whether two-factor authentication is switched on. */
    public boolean twoFactorEnabled() {
        return flag("two-factor.enabled");
    }

    /** Tells whether the second factor has been proved to work. */
    public boolean twoFactorVerified() {
        return flag("two-factor.verified");
    }

    /** Returns what the token may do with this account. */
    public UserPermissions permissions() {
        return view("permissions", UserPermissions::new);
    }

    /** Returns the user, team or organization that the token really belongs to. */
    public Related<ApiObject> authenticatedResource() {
        return related("authenticated-resource", Function.identity());
    }
}
