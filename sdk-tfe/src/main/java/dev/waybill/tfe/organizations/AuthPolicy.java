package dev.waybill.tfe.organizations;

import dev.waybill.core.Choice;

/** How an organization's members must sign in. */
public final class AuthPolicy extends Choice {
    /** A password is enough. */
    public static final AuthPolicy PASSWORD = of("password");

    /** Every member needs a second factor. */
    public static final AuthPolicy TWO_FACTOR_MANDATORY = of("two_factor_mandatory");

    private AuthPolicy(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static AuthPolicy of(String value) {
        return new AuthPolicy(value);
    }
}
