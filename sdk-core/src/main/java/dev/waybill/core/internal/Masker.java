package dev.waybill.core.internal;

import static java.util.stream.Collectors.joining;

import dev.waybill.core.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hides known secrets in what a program or a server wrote, whether whole, escaped or one line at a time. */
public final class Masker {
    private static final String MASK = "[secret]";

    /** A shorter secret is hidden only where it stands alone, or a secret "1" would riddle every message. */
    private static final int SHORTEST_INSIDE_A_WORD = 4;

    /** A pattern of many more words would overflow the matcher's stack. */
    private static final int LONGEST_WRAPPED = 500;

    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    private final List<Pattern> forms;

    public Masker(Collection<String> secrets) {
        forms = secrets.stream()
                .flatMap(Masker::formsOf)
                .distinct()
                .map(Masker::patternOf)
                .toList();
    }

    private Masker(List<Pattern> first, List<Pattern> second) {
        forms = Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The strings and numbers in a value, each of which Terraform may print by itself. */
    public static Stream<String> leaves(Value value) {
        if (value.isMap()) {
            return value.asMap().values().stream().flatMap(Masker::leaves);
        }
        if (value.isList()) {
            return value.asList().stream().flatMap(Masker::leaves);
        }
        if (value.isString()) {
            return Stream.of(value.asString());
        }
        return value.isNumber() ? Stream.of(value.toJson()) : Stream.empty();
    }

    public String mask(String text) {
        boolean[] hidden = null;
        for (Pattern form : forms) {
            Matcher match = form.matcher(text);
            for (int from = 0; match.find(from); from = match.start() + 1) {
                hidden = hidden == null ? new boolean[text.length()] : hidden;
                Arrays.fill(hidden, match.start(), match.end(), true);
            }
        }
        if (hidden == null) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        for (int i = 0; i < hidden.length; i++) {
            if (!hidden[i]) {
                masked.append(text.charAt(i));
            } else if (i == 0 || !hidden[i - 1]) {
                masked.append(MASK);
            }
        }
        return masked.toString();
    }

    /** Masks every key, string and number in a value. */
    public Value mask(Value value) {
        if (forms.isEmpty()) {
            return value;
        }
        if (value.isString()) {
            return Value.of(mask(value.asString()));
        }
        if (value.isNumber()) {
            return isRevealedBy(value) ? Value.of(MASK) : value;
        }
        if (value.isList()) {
            return Value.of(value.asList().stream().map(this::mask).toList());
        }
        if (!value.isMap()) {
            return value;
        }
        Map<String, Value> masked = new LinkedHashMap<>();
        value.asMap().forEach((key, child) -> masked.put(mask(key), mask(child)));
        return Value.of(masked);
    }

    /** Whether a secret shows anywhere in the value. */
    public boolean isRevealedBy(Value value) {
        return leaves(value).anyMatch(leaf -> !mask(leaf).equals(leaf));
    }

    /** What stood before a change in each place that holds a secret after it: most likely that secret's last value. */
    public Stream<String> replacedBySecrets(Value before, Value after) {
        if (before.isMap() && after.isMap()) {
            Map<String, Value> later = after.asMap();
            return before.asMap().entrySet().stream()
                    .flatMap(entry ->
                            replacedBySecrets(entry.getValue(), later.getOrDefault(entry.getKey(), Value.NULL)));
        }
        if (before.isList() && after.isList()) {
            List<Value> earlier = before.asList();
            List<Value> later = after.asList();
            return IntStream.range(0, Math.min(earlier.size(), later.size()))
                    .boxed()
                    .flatMap(index -> replacedBySecrets(earlier.get(index), later.get(index)));
        }
        return isRevealedBy(after) ? leaves(before) : Stream.empty();
    }

    /** A masker that hides these secrets as well. */
    public Masker with(Collection<String> secrets) {
        return new Masker(forms, new Masker(secrets).forms);
    }

    private static Stream<String> formsOf(String secret) {
        String quoted = Value.of(secret).toJson();
        Stream<String> lines =
                secret.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_INSIDE_A_WORD);
        return Stream.concat(Stream.of(secret.strip(), quoted.substring(1, quoted.length() - 1)), lines)
                .filter(form -> !form.isBlank());
    }

    private static Pattern patternOf(String form) {
        // Terraform wraps plain-text messages, which turns any space into a line break.
        String words = form.length() > LONGEST_WRAPPED
                ? Pattern.quote(form)
                : WHITESPACE.splitAsStream(form).map(Pattern::quote).collect(joining("\\s+"));
        return Pattern.compile(
                form.length() >= SHORTEST_INSIDE_A_WORD ? words : "(?<![\\p{L}\\p{N}])" + words + "(?![\\p{L}\\p{N}])");
    }
}
