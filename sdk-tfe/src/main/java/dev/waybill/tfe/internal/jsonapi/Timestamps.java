package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.Value;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the several forms in which the API writes a time. */
public final class Timestamps {
    private static final Pattern RUBY_OR_GO = Pattern.compile("(\\S+) (\\S+)(?: ([+-]\\d\\d):?(\\d\\d))?(?: [A-Z]+)?");

    private Timestamps() {}

    /** Takes RFC 3339, the same with spaces and {@code UTC}, or a date; throws {@code IllegalArgumentException}. */
    public static Instant parse(String text) {
        try {
            return OffsetDateTime.parse(toRfc3339(text)).toInstant();
        } catch (DateTimeParseException malformed) {
            throw new IllegalArgumentException("not a time", malformed);
        }
    }

    /** Reads the members of an object that are not null. */
    public static Map<String, Instant> parseAll(Value object) {
        Map<String, Instant> times = new LinkedHashMap<>();
        object.asMap().forEach((key, time) -> {
            if (!time.isNull()) {
                times.put(key, parse(time.asString()));
            }
        });
        return Collections.unmodifiableMap(times);
    }

    private static String toRfc3339(String text) {
        Matcher spaced = RUBY_OR_GO.matcher(text);
        if (!spaced.matches()) {
            return text.contains("T") ? text : text + "T00:00:00Z";
        }
        String offset =
                spaced.group(3) != null ? spaced.group(3) + ":" + spaced.group(4) : text.endsWith(" UTC") ? "Z" : "";
        return spaced.group(1) + "T" + spaced.group(2) + offset;
    }
}
