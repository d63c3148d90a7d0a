package dev.waybill.tfe.tokens;

import dev.waybill.core.Choice;

/**
 * Whom a token acts for.
 *
 * @since 0.2
 */
public final class TokenKind extends Choice {
    /** An organization. */
    public static final TokenKind ORGANIZATION = of("organization");

    /** A team. */
    public static final TokenKind TEAM = of("team");

    /** A user. */
    public static final TokenKind USER = of("user");

    /** A reader of the audit trail. */
    public static final TokenKind AUDIT_TRAILS = of("audit_trails");

    /** A reader of metrics. */
    public static final TokenKind METRICS = of("metrics");

    private TokenKind(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static TokenKind of(String value) {
        return new TokenKind(value);
    }
}
