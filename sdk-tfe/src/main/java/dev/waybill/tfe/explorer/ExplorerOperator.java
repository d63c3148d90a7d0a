package dev.waybill.tfe.explorer;

import dev.waybill.core.Choice;

/**
 * How a filter compares a field with a value.
 *
 * @since 0.2
 */
public final class ExplorerOperator extends Choice {
    /** Equal. */
    public static final ExplorerOperator IS = of("is");

    /** Not equal. */
    public static final ExplorerOperator IS_NOT = of("is_not");

    /** Holds the text. */
    public static final ExplorerOperator CONTAINS = of("contains");

    /** Does not hold the text. */
    public static final ExplorerOperator DOES_NOT_CONTAIN = of("does_not_contain");

    /** Greater. */
    public static final ExplorerOperator GT = of("gt");

    /** Less. */
    public static final ExplorerOperator LT = of("lt");

    /** Greater or equal. */
    public static final ExplorerOperator GTEQ = of("gteq");

    /** Less or equal. */
    public static final ExplorerOperator LTEQ = of("lteq");

    /** Earlier. */
    public static final ExplorerOperator IS_BEFORE = of("is_before");

    /** Later. */
    public static final ExplorerOperator IS_AFTER = of("is_after");

    private ExplorerOperator(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ExplorerOperator of(String value) {
        return new ExplorerOperator(value);
    }
}
