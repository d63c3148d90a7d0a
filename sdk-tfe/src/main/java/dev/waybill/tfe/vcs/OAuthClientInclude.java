package dev.waybill.tfe.vcs;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with an OAuth client. */
public final class OAuthClientInclude extends Choice {
    /** Loads {@link OAuthClient#oauthTokens()}. */
    public static final OAuthClientInclude OAUTH_TOKENS = of("oauth_tokens");

    /** Loads {@link OAuthClient#projects()}. */
    public static final OAuthClientInclude PROJECTS = of("projects");

    private OAuthClientInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static OAuthClientInclude of(String value) {
        return new OAuthClientInclude(value);
    }
}
