package dev.waybill.core.internal;

import dev.waybill.core.Value;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hides known secrets in what a program or a server wrote, whether whole, normalised, escaped or one line at a time. The
 * time that it takes does not depend on how many there are. Immutable.
 */
public final class Masker {
    private static final String MASK = "[secret]";

    /** A shorter secret is hidden only where it stands alone, or a secret "1" would riddle every message. */
    private static final int SHORTEST_INSIDE_A_WORD = 4;

    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    /** What Go's JSON escapes beyond ours, as in the result of {@code jsonencode}. */
    private static final Pattern ESCAPED_IN_JSON = Pattern.compile("[<>&\\u2028\\u2029]");

    /** What Go and HCL escape when they quote text in a message. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[[\\p{C}\\p{Z}]&&[\\x7f-\\uffff]]");

    /** Go, HCL, JSON and YAML each spell these differently, so the text between them is hidden piece by piece. */
    private static final Pattern ESCAPED_IN_MANY_WAYS =
            Pattern.compile("[[\\p{C}\\p{Z}\\x{10000}-\\x{10ffff}]&&[^ \\t]]");

    /** Hides nothing. */
    public static final Masker NONE = new Masker(List.of());

    private final List<String> secrets;
    private final WordFinder longForms;
    private final Set<String> shortForms = new HashSet<>();

    public Masker(Collection<String> secrets) {
        this.secrets = List.copyOf(secrets);
        Set<String> forms = new HashSet<>();
        secrets.stream()
                .flatMap(secret -> Stream.of(secret, Normalizer.normalize(secret, Normalizer.Form.NFC)))
                .distinct()
                .flatMap(Masker::formsOf)
                .forEach(form -> (form.length() < SHORTEST_INSIDE_A_WORD ? shortForms : forms).add(unwrapped(form)));
        longForms = new WordFinder(forms);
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
        BitSet hidden = hiddenIn(text);
        if (hidden.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        Matcher space = WHITESPACE.matcher(text);
        for (int start = 0, position = 0; start < text.length(); position++) {
            int end = space.region(start, text.length()).lookingAt() ? space.end() : start + 1;
            if (!hidden.get(position)) {
                masked.append(text, start, end);
            } else if (position == 0 || !hidden.get(position - 1)) {
                masked.append(MASK);
            }
            start = end;
        }
        return masked.toString();
    }

    /** Masks every key, string and number in a value. */
    public Value mask(Value value) {
        if (secrets.isEmpty()) {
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

    /** Whether a secret shows anywhere in the value's strings and numbers, or is one of its keys. */
    public boolean isRevealedBy(Value value) {
        if (value.isMap()) {
            return value.asMap().entrySet().stream()
                    .anyMatch(entry -> mask(entry.getKey()).equals(MASK) || isRevealedBy(entry.getValue()));
        }
        return value.isList()
                ? value.asList().stream().anyMatch(this::isRevealedBy)
                : leaves(value).anyMatch(leaf -> !hiddenIn(leaf).isEmpty());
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
    public Masker with(Collection<String> more) {
        return more.isEmpty()
                ? this
                : new Masker(Stream.concat(secrets.stream(), more.stream()).toList());
    }

    /** The positions to hide, where a run of white space counts as one. */
    private BitSet hiddenIn(String wrapped) {
        if (secrets.isEmpty()) {
            return new BitSet();
        }
        String text = unwrapped(wrapped);
        BitSet hidden = longForms.coveredIn(text);
        for (int start = 0; start < text.length() && !shortForms.isEmpty(); start++) {
            if (start == 0 || !Character.isLetterOrDigit(text.codePointBefore(start))) {
                for (int end = start + 1; end < start + SHORTEST_INSIDE_A_WORD && end <= text.length(); end++) {
                    boolean endsWord = end == text.length() || !Character.isLetterOrDigit(text.codePointAt(end));
                    if (endsWord && shortForms.contains(text.substring(start, end))) {
                        hidden.set(start, end);
                    }
                }
            }
        }
        return hidden;
    }

    /** Terraform wraps plain-text messages, which turns any space into a line break. */
    private static String unwrapped(String text) {
        return WHITESPACE.matcher(text).replaceAll(" ");
    }

    private static Stream<String> formsOf(String secret) {
        String json = Value.of(secret).toJson();
        String quoted = json.substring(1, json.length() - 1);
        String printed = escaped(quoted, UNPRINTABLE);
        Stream<String> whole = Stream.of(
                secret,
                quoted,
                escaped(quoted, ESCAPED_IN_JSON),
                printed,
                printed.replace("${", "$${").replace("%{", "%%{"));
        Stream<String> pieces = Stream.concat(secret.lines(), ESCAPED_IN_MANY_WAYS.splitAsStream(secret))
                .filter(piece -> piece.strip().length() >= SHORTEST_INSIDE_A_WORD);
        return Stream.concat(whole, pieces)
                .map(String::strip)
                .filter(form -> !form.isEmpty())
                .distinct();
    }

    private static String escaped(String text, Pattern characters) {
        return characters
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }
}
