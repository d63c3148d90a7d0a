package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes values as HCL, which reads JSON except for its templates and two of its escapes. */
final class HclLiterals {
    private static final Pattern DIFFERENCE = Pattern.compile("\\\\.|[$%]\\{");

    private HclLiterals() {}

    static String of(Value value) {
        return DIFFERENCE
                .matcher(value.toJson())
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (match.group()) {
                            // By code point, because doubling the sign goes wrong where another stands before it.
                            case "${" -> "$\\u007b";
                            case "%{" -> "%\\u007b";
                            case "\\b" -> "\\u0008";
                            case "\\f" -> "\\u000c";
                            default -> match.group();
                        }));
    }
}
