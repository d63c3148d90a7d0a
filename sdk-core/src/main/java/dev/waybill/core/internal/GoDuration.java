package dev.waybill.core.internal;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Durations as Go writes them, such as {@code 1h30m}, which is what Kratix and Kubernetes manifests hold. */
public final class GoDuration {
    private static final String FORM = "a duration such as 90s or 1h30m (units ns, us, ms, s, m, h; under 292 years)";
    private static final int MAX_LENGTH = 200;
    private static final Map<String, Long> NANOS = Map.of(
            "h", 3_600_000_000_000L,
            "m", 60_000_000_000L,
            "s", 1_000_000_000L,
            "ms", 1_000_000L,
            "us", 1_000L,
            "\u00b5s", 1_000L,
            "\u03bcs", 1_000L,
            "ns", 1L);

    private GoDuration() {}

    public static Duration parse(String text) {
        Duration duration = parseOrNull(text);
        if (duration == null) {
            throw new InvalidInputException(Text.quote(text) + " is not " + FORM);
        }
        return duration;
    }

    /** Like {@link #parse}, with a failure that names the file and field. */
    public static Duration read(Value value) {
        Duration duration = value.isString() ? parseOrNull(value.asString()) : null;
        if (duration == null) {
            throw value.invalid("must be " + FORM);
        }
        return duration;
    }

    /** The parts that are not zero, largest first; {@code 0s} if there is none. */
    public static String format(Duration duration) {
        long left;
        try {
            left = duration.abs().toNanos();
        } catch (ArithmeticException e) {
            throw new InvalidInputException(duration + " is too long to write as " + FORM, e);
        }
        StringBuilder text = new StringBuilder(duration.isNegative() ? "-" : "");
        for (String unit : new String[] {"h", "m", "s", "ms", "us", "ns"}) {
            long size = NANOS.getOrDefault(unit, 1L);
            if (left >= size) {
                text.append(left / size).append(unit);
                left %= size;
            }
        }
        return duration.isZero() ? "0s" : text.toString();
    }

    private static @Nullable Duration parseOrNull(String signed) {
        boolean negative = signed.startsWith("-");
        String text = negative || signed.startsWith("+") ? signed.substring(1) : signed;
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        if (text.isEmpty() || text.length() > MAX_LENGTH) {
            return null;
        }
        BigInteger total = BigInteger.ZERO;
        for (int start = 0; start < text.length(); ) {
            int unitStart = skip(text, start, true);
            int end = skip(text, unitStart, false);
            Long size = NANOS.get(text.substring(unitStart, end));
            if (size == null) {
                return null;
            }
            try {
                BigDecimal amount = new BigDecimal(text.substring(start, unitStart));
                total = total.add(amount.multiply(BigDecimal.valueOf(size)).toBigInteger());
            } catch (NumberFormatException e) {
                return null;
            }
            start = end;
        }
        BigInteger nanos = negative ? total.negate() : total;
        return nanos.bitLength() < Long.SIZE ? Duration.ofNanos(nanos.longValue()) : null;
    }

    private static int skip(String text, int from, boolean numeric) {
        int at = from;
        while (at < text.length() && ("0123456789.".indexOf(text.charAt(at)) >= 0) == numeric) {
            at++;
        }
        return at;
    }
}
