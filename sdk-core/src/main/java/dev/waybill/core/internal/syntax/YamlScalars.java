package dev.waybill.core.internal.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What an unquoted scalar means to Go's YAML library, which Kratix and Kubernetes read with. */
final class YamlScalars {
    private static final int MAX_NUMBER_LENGTH = 1000;

    private YamlScalars() {}

    /**
     * A boolean, null, the text itself, a {@code BigInteger}, a {@code BigDecimal} for what Go reads as a float, or a
     * {@code Double} that is not finite.
     */
    static @Nullable Object resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> true;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> false;
            case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
            case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
            case ".nan", ".NaN", ".NAN" -> Double.NaN;
            default -> startsLikeNumber(text) && text.length() <= MAX_NUMBER_LENGTH ? numberOrText(text) : text;
        };
    }

    /** A resolved scalar as Go prints it where a string is wanted: as a key, or as a label's value. */
    static String asText(Object scalar) {
        if (scalar instanceof BigDecimal || scalar instanceof Double) {
            return formatAsFloat32(((Number) scalar).floatValue());
        }
        return scalar.toString();
    }

    /** Whether Go, or Python with its dates and base-60 numbers, would read the unquoted text as something else. */
    static boolean needsQuotes(String text) {
        if (!(resolve(text) instanceof String) || text.equals("=") || text.equals("<<")) {
            return true;
        }
        if (!startsLikeNumber(text)) {
            return false;
        }
        boolean date = text.length() >= 8 && text.charAt(4) == '-' && consistsOf(text, "0123456789-:.+tTZ \t");
        boolean base60 = text.indexOf(':') > 0 && consistsOf(text, "0123456789_:.+-");
        boolean radix = text.contains("0x") || text.contains("0b");
        boolean unbounded = text.indexOf('.') == text.lastIndexOf('.') && consistsOf(text, "0123456789_.+-eE");
        return date
                || base60
                || unbounded
                || (radix && text.length() > 2 && consistsOf(text, "0123456789abcdefABCDEFx_+-"));
    }

    private static boolean startsLikeNumber(String text) {
        return "0123456789+-.".indexOf(text.charAt(0)) >= 0;
    }

    private static Object numberOrText(String text) {
        String plain = text.startsWith(".") ? text : text.replace("_", "");
        BigInteger integer = integer(plain);
        if (integer != null) {
            return integer;
        }
        if (!consistsOf(plain, "0123456789+-.eE")) {
            return text;
        }
        try {
            BigDecimal decimal = new BigDecimal(plain);
            return Double.isInfinite(decimal.doubleValue()) ? text : decimal;
        } catch (NumberFormatException e) {
            return text;
        }
    }

    private static @Nullable BigInteger integer(String text) {
        boolean negative = text.startsWith("-");
        String digits = negative || text.startsWith("+") ? text.substring(1) : text;
        int radix = 10;
        if (digits.length() > 1 && digits.charAt(0) == '0') {
            int prefix = "xXoObB".indexOf(digits.charAt(1));
            radix = prefix < 0 ? 8 : new int[] {16, 8, 2}[prefix / 2];
            digits = digits.substring(prefix < 0 ? 1 : 2);
        }
        if (digits.isEmpty()
                || !consistsOf(digits, radix == 16 ? "0123456789abcdefABCDEF" : "0123456789".substring(0, radix))) {
            return null;
        }
        BigInteger number = new BigInteger(negative ? "-" + digits : digits, radix);
        return number.bitLength() <= (negative ? Long.SIZE - 1 : Long.SIZE) ? number : null;
    }

    private static boolean consistsOf(String text, String allowed) {
        for (int i = 0; i < text.length(); i++) {
            if (allowed.indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Go's {@code %g}: the fewest digits that read back as the same float, with an exponent when large or small. */
    private static String formatAsFloat32(float number) {
        if (!Float.isFinite(number)) {
            return Float.isNaN(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf";
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal shortest = BigDecimal.ZERO;
        for (int digits = 1; shortest.floatValue() != number; digits++) {
            shortest =
                    exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        }
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < 6) {
            return shortest.toPlainString();
        }
        return shortest.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
