package dev.waybill.scheduling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded labels and selectors over a small vocabulary, so that matches are common and the grammar's corners recur. */
final class RandomSelectors {
    private static final List<String> KEYS = List.of("a", "b", "in", "notin", "example.com/a");
    private static final List<String> VALUES = List.of("", "x", "X", "in", "notin", "3", "007", "12", "1.5");
    private static final List<String> NOISE = List.of(
            ",",
            "(",
            ")",
            "!",
            "=",
            "==",
            ">",
            "<",
            ">=",
            " ",
            "\t",
            " in ",
            "-",
            "-1",
            "/",
            "A.b/",
            "é",
            "*",
            "'",
            "9223372036854775808",
            "x".repeat(63));

    private final Random random;

    RandomSelectors(long seed) {
        random = new Random(seed);
    }

    Map<String, String> labels() {
        Map<String, String> labels = new HashMap<>();
        KEYS.stream().filter(key -> random.nextInt(3) > 0).forEach(key -> labels.put(key, pick(VALUES)));
        return labels;
    }

    /** Well formed, apart from comparisons with a value that is no integer. */
    String text() {
        return Stream.generate(this::requirement).limit(random.nextInt(4)).collect(Collectors.joining(gap() + ","));
    }

    /** Text with something inserted or cut out, which may or may not still be a selector. */
    String damagedText() {
        StringBuilder text = new StringBuilder(text());
        int at = random.nextInt(text.length() + 1);
        return (random.nextInt(3) == 0 ? text.delete(at, at + 1) : text.insert(at, pick(NOISE))).toString();
    }

    /** A manifest's selector, with the text that Kubernetes documents as meaning the same. */
    Map.Entry<Map<String, Object>, String> structured() {
        String key = pick(KEYS);
        String value = pick(VALUES);
        Map<String, String> matchLabels = random.nextBoolean() ? Map.of(key, value) : Map.of();
        List<String> terms = new ArrayList<>(matchLabels.isEmpty() ? List.of() : List.of(key + "=" + value));
        List<Map<String, Object>> expressions = new ArrayList<>();
        for (int count = random.nextInt(3); count > 0; count--) {
            key = pick(KEYS);
            String operator = pick(List.of("In", "NotIn", "Exists", "DoesNotExist"));
            List<String> values = operator.endsWith("In") ? List.of(pick(VALUES), pick(VALUES)) : List.of();
            expressions.add(Map.of("key", key, "operator", operator, "values", values));
            terms.add(
                    switch (operator) {
                        case "In" -> key + " in (" + String.join(",", values) + ")";
                        case "NotIn" -> key + " notin (" + String.join(",", values) + ")";
                        case "Exists" -> key;
                        default -> "!" + key;
                    });
        }
        return Map.entry(Map.of("matchLabels", matchLabels, "matchExpressions", expressions), String.join(",", terms));
    }

    private String requirement() {
        String key = gap() + pick(KEYS) + gap();
        return switch (random.nextInt(6)) {
            case 0 -> pick(List.of("", "!")) + key;
            case 1 -> key + pick(List.of(">", "<")) + gap() + pick(List.of("3", "07", "12", "x"));
            case 2, 3 -> key + pick(List.of("=", "==", "!=")) + gap() + pick(VALUES);
            default ->
                Stream.generate(() -> gap() + pick(VALUES))
                        .limit(random.nextInt(5))
                        .collect(Collectors.joining(",", key + pick(List.of(" in", " notin")) + gap() + "(", ")"));
        };
    }

    private String gap() {
        return random.nextInt(4) == 0 ? " " : "";
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
