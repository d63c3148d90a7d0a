package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.scheduling.Requirement.Operator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes label selector: requirements that must all hold. Immutable.
 *
 * <p>Every factory throws {@link InvalidInputException} for an invalid key or value. Give text from a request to {@link
 * #of}, {@link #in} or {@link #notIn}, never to {@link #parse}, where a comma in it would add a requirement.
 */
public final class LabelSelector {
    private static final LabelSelector EVERYTHING = new LabelSelector(List.of());

    private final List<Requirement> requirements;

    private LabelSelector(List<Requirement> requirements) {
        this.requirements = requirements.stream()
                .distinct()
                .sorted(Comparator.comparing(Requirement::key).thenComparing(Requirement::toString))
                .toList();
    }

    /** The selector with no requirements. */
    public static LabelSelector everything() {
        return EVERYTHING;
    }

    /**
     * Reads what {@code kubectl -l} takes: {@code k=v}, {@code k==v}, {@code k!=v}, {@code k in (a,b)}, {@code k notin
     * (a,b)}, {@code k}, {@code !k}, {@code k>3} and {@code k<3}, joined by commas. Blank text matches everything.
     */
    public static LabelSelector parse(String text) {
        return new LabelSelector(SelectorParser.parse(text));
    }

    /** Requires each of these labels, with exactly this value. */
    public static LabelSelector of(Map<String, String> matchLabels) {
        return new LabelSelector(matchLabels.entrySet().stream()
                .map(label -> Requirement.of(label.getKey(), Operator.IN, List.of(label.getValue())))
                .toList());
    }

    /** Requires the label to have one of the values, of which there must be at least one. */
    public static LabelSelector in(String key, Collection<String> values) {
        return expression(key, Operator.IN, values);
    }

    /** Requires the label to be absent or to have none of the values, of which there must be at least one. */
    public static LabelSelector notIn(String key, Collection<String> values) {
        return expression(key, Operator.NOT_IN, values);
    }

    /** Reads the form in manifests: a map with {@code matchLabels}, {@code matchExpressions}, both or neither. */
    public static LabelSelector fromManifest(Value selector) {
        Fields fields = Fields.of(selector);
        List<Requirement> requirements = new ArrayList<>();
        fields.read("matchLabels", labels -> of(KratixManifests.strings(labels)))
                .ifPresent(labels -> requirements.addAll(labels.requirements));
        for (Fields entry : fields.objects("matchExpressions")) {
            entry.requiredString("key");
            entry.requiredString("operator");
            List<String> values = entry.strings("values");
            entry.read("operator", LabelSelector::operator)
                    .flatMap(operator -> entry.read("key", key -> expression(key.asString(), operator, values)))
                    .ifPresent(expression -> requirements.addAll(expression.requirements));
        }
        fields.finish();
        return new LabelSelector(requirements);
    }

    private static Operator operator(Value name) {
        return switch (name.asString()) {
            case "In" -> Operator.IN;
            case "NotIn" -> Operator.NOT_IN;
            case "Exists" -> Operator.EXISTS;
            case "DoesNotExist" -> Operator.DOES_NOT_EXIST;
            default -> throw name.invalid("must be In, NotIn, Exists or DoesNotExist");
        };
    }

    private static LabelSelector expression(String key, Operator operator, Collection<String> values) {
        Requirement requirement = Requirement.of(key, operator, values);
        boolean needsValues = operator == Operator.IN || operator == Operator.NOT_IN;
        if (needsValues == values.isEmpty()) {
            throw new InvalidInputException("The requirement on label " + key
                    + (needsValues ? " has no values. Give at least one." : " takes no values. Remove them."));
        }
        return new LabelSelector(List.of(requirement));
    }

    /** A selector that needs both this one and the other to match. */
    public LabelSelector and(LabelSelector other) {
        return new LabelSelector(Stream.concat(requirements.stream(), other.requirements.stream())
                .toList());
    }

    /** Whether every requirement holds. Comparison is case-sensitive, and other labels do not matter. */
    public boolean matches(Map<String, String> labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.matches(labels)) {
                return false;
            }
        }
        return true;
    }

    /** Whether there are no requirements, so that everything matches. */
    public boolean isEmpty() {
        return requirements.isEmpty();
    }

    List<Requirement> requirements() {
        return requirements;
    }

    /** Selectors are equal when they have the same requirements, in any order or spelling. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LabelSelector that && requirements.equals(that.requirements);
    }

    @Override
    public int hashCode() {
        return requirements.hashCode();
    }

    /** Canonical text, which {@link #parse} and a Kubernetes API server both accept. */
    @Override
    public String toString() {
        return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
