package dev.waybill.core.internal.syntax;

import java.math.BigDecimal;

/** Gives each number one representation, so that equal numbers are equal objects. */
public final class Numbers {
    /** Past this many digits of padding, a number keeps its exponent: 1e999999999 must not be spelled out. */
    private static final int MAX_PLAIN_SCALE = 400;

    private Numbers() {}

    /** A {@code Long} if the number is whole and fits, and otherwise a decimal with no zeros after its last digit. */
    public static Number normalise(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        if (stripped.scale() > 0 || stripped.scale() < -MAX_PLAIN_SCALE) {
            return stripped;
        }
        BigDecimal whole = stripped.setScale(0);
        return whole.unscaledValue().bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : whole;
    }

    /** The text of a normalised number, valid in JSON and YAML. */
    public static String format(Number number) {
        return number instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) <= MAX_PLAIN_SCALE
                ? decimal.toPlainString()
                : number.toString();
    }
}
