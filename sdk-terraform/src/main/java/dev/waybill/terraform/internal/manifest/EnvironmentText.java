package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.terraform.Inputs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An {@code env} entry's literal value, in which Kubernetes replaces {@code $(NAME)} with an earlier variable. */
record EnvironmentText(String name, String text) implements ManifestSpec.Values {
    private static final Pattern ESCAPE_OR_REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]{1,253}+)\\)");

    /** Linux passes no longer variable on, and without a limit each entry could double the one before. */
    private static final int LONGEST = 128 << 10;

    @Override
    public Optional<Inputs> in(ManifestObjects objects) {
        return Optional.of(Inputs.of(Map.of(name, text)));
    }

    List<String> references() {
        return ESCAPE_OR_REFERENCE
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A value that names none of the earlier variables stays as it is. One that takes in a secret is a secret. */
    Inputs after(Inputs earlier) {
        List<String> used =
                references().stream().filter(earlier.names()::contains).toList();
        if (used.isEmpty()) {
            return Inputs.of(Map.of(name, text));
        }
        if (used.stream()
                        .mapToLong(key -> earlier.reveal(key).asString().length())
                        .sum()
                > LONGEST) {
            throw new InvalidInputException(
                    "The variables that " + name + " refers to have over 128 KiB in all. Pass them separately.");
        }
        String expanded = ESCAPE_OR_REFERENCE.matcher(text).replaceAll(found -> {
            String key = found.group(1);
            return Matcher.quoteReplacement(
                    key == null
                            ? "$"
                            : earlier.names().contains(key)
                                    ? earlier.reveal(key).asString()
                                    : found.group());
        });
        return Inputs.of(Map.of(name, used.stream().anyMatch(earlier::isSensitive) ? Secret.of(expanded) : expanded));
    }

    @Override
    public String toString() {
        return name;
    }
}
