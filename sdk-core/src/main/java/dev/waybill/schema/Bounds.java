package dev.waybill.schema;

import dev.waybill.core.Value;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What one node of a schema asks of a value that has the right type. */
final class Bounds {
    private static final Set<String> FORMATS_THAT_ASK_NOTHING = Set.of("int32", "int64", "float", "double", "password");

    /** An escape, a class or a dollar sign, so that the last is found only where it is an anchor. */
    private static final Pattern TOKEN = Pattern.compile("\\\\.|\\[\\^?\\]?(?:\\\\.|[^\\]\\\\])*+]|\\$");

    private record Bound(String must, Predicate<Value> holds) {}

    private final Value schema;
    private final List<Bound> bounds = new ArrayList<>();

    Bounds(Value schema) {
        this.schema = schema;
        schema.find("enum").ifPresent(choices -> add("be one of " + choices, choices.asList()::contains));
        limit("minimum", "exclusiveMinimum", 1, "at least ", "above ");
        limit("maximum", "exclusiveMaximum", -1, "at most ", "below ");
        size("Length", "characters", text -> (int) text.asString().codePoints().count());
        size("Items", "items", list -> list.asList().size());
        size("Properties", "entries", map -> map.asMap().size());
        schema.find("pattern").ifPresent(source -> {
            Pattern pattern = compile(source);
            add(
                    "match " + source.asString(),
                    text -> !text.isString() || pattern.matcher(text.asString()).find());
        });
        schema.find("format").ifPresent(this::format);
        schema.find("x-kubernetes-list-type").ifPresent(type -> unique(type.asString()));
        for (String keyword :
                List.of("allOf", "anyOf", "oneOf", "not", "multipleOf", "x-kubernetes-embedded-resource")) {
            // The schema of an integer or string spells that out with anyOf.
            if (schema.has(keyword) && !schema.has("x-kubernetes-int-or-string")) {
                throw needsACluster(schema.get(keyword));
            }
        }
    }

    /** Each as the words that follow "must". */
    List<String> brokenBy(Value value) {
        return bounds.stream()
                .filter(bound -> !bound.holds().test(value))
                .map(Bound::must)
                .toList();
    }

    static RuntimeException needsACluster(Value rule) {
        return rule.invalid(
                "can be checked only by a cluster. Leave it out of this copy, and check it in the pipeline");
    }

    private void add(String must, Predicate<Value> holds) {
        bounds.add(new Bound(must, holds));
    }

    private void limit(String keyword, String exclusiveKeyword, int side, String including, String excluding) {
        schema.find(keyword).ifPresent(given -> {
            BigDecimal limit = given.asDecimal();
            boolean exclusive =
                    schema.find(exclusiveKeyword).map(Value::asBoolean).orElse(false);
            add(
                    "be " + (exclusive ? excluding : including) + given,
                    number -> !number.isNumber() || side * number.asDecimal().compareTo(limit) >= (exclusive ? 1 : 0));
        });
    }

    private void size(String keyword, String units, ToIntFunction<Value> size) {
        schema.find("min" + keyword)
                .map(Value::asLong)
                .ifPresent(
                        least -> add("have at least " + least + " " + units, value -> size.applyAsInt(value) >= least));
        schema.find("max" + keyword)
                .map(Value::asLong)
                .ifPresent(most -> add("have at most " + most + " " + units, value -> size.applyAsInt(value) <= most));
    }

    private void format(Value format) {
        if (format.asString().equals("date-time")) {
            add("be a timestamp such as 2031-04-05T06:07:08Z", text -> isTimestamp(text.asString()));
        } else if (!FORMATS_THAT_ASK_NOTHING.contains(format.asString())) {
            throw needsACluster(format);
        }
    }

    private void unique(String listType) {
        if (listType.equals("set")) {
            add(
                    "not repeat an item",
                    list -> Set.copyOf(list.asList()).size() == list.asList().size());
        } else if (listType.equals("map")) {
            List<String> keys = schema.get("x-kubernetes-list-map-keys").asStringList();
            add(
                    "not repeat " + keys,
                    list -> list.asList().stream()
                                    .map(item -> keyOf(item, keys))
                                    .distinct()
                                    .count()
                            == list.asList().size());
        }
    }

    private static List<Optional<Value>> keyOf(Value item, List<String> keys) {
        return keys.stream().map(key -> item.find(Value.pathOf(key))).toList();
    }

    private static boolean isTimestamp(String text) {
        try {
            OffsetDateTime.parse(text);
            return text.matches(".{10}[Tt]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?([Zz]|[+-]\\d\\d:\\d\\d)");
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    /** Java's {@code $} also matches before a last line break, and RE2's does not. */
    private static Pattern compile(Value source) {
        String text = source.asString();
        if ((text.contains("[:") && text.contains(":]")) || text.matches("(?s).*\\(\\?[a-zA-Z]*m.*")) {
            throw needsACluster(source);
        }
        try {
            return Pattern.compile(
                    TOKEN.matcher(text)
                            .replaceAll(token ->
                                    Matcher.quoteReplacement(token.group().equals("$") ? "\\z" : token.group())),
                    Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw needsACluster(source);
        }
    }
}
