package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The outputs of one state, in name order. Immutable; equal when names, values and sensitivity are. */
public final class Outputs implements Iterable<Output> {
    private static final String NONE_IN_THE_STATE = "the state has no outputs";

    private final Map<String, Output> byName;
    private final String whyEmpty;

    private Outputs(Map<String, Output> byName, String whyEmpty) {
        this.byName = Collections.unmodifiableMap(byName);
        this.whyEmpty = whyEmpty;
    }

    /** No outputs. */
    public static Outputs empty() {
        return empty(NONE_IN_THE_STATE);
    }

    /**
     * No outputs, for a reason that {@link #get} then gives.
     *
     * @since 0.2
     */
    public static Outputs empty(String reason) {
        return new Outputs(Map.of(), requireNonNull(reason, "reason"));
    }

    /** These outputs. Of two with one name, the later is kept. */
    public static Outputs of(Output... outputs) {
        return of(List.of(outputs));
    }

    /** These outputs. Of two with one name, the later is kept. */
    public static Outputs of(Iterable<Output> outputs) {
        Map<String, Output> byName = new TreeMap<>();
        outputs.forEach(output -> byName.put(output.name(), output));
        return new Outputs(byName, NONE_IN_THE_STATE);
    }

    /**
     * The output with this name.
     *
     * @throws InvalidInputException if there is none; the message lists those there are
     */
    public Output get(String name) {
        return find(name)
                .orElseThrow(() -> new InvalidInputException("There is no output " + Text.quote(name) + "; "
                        + (isEmpty() ? whyEmpty : "the outputs are " + String.join(", ", names()))));
    }

    /** The output with this name, if there is one. Terraform does not store an output whose value is null. */
    public Optional<Output> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The names, sensitive outputs included. */
    public Set<String> names() {
        return byName.keySet();
    }

    /** Whether there are no outputs. */
    public boolean isEmpty() {
        return byName.isEmpty();
    }

    /** The outputs that the predicate accepts. */
    public Outputs filter(Predicate<Output> keep) {
        return of(byName.values().stream().filter(keep).toList());
    }

    /** A map from name to value of the outputs that are not sensitive, fit for a status or a log. */
    public Value nonSensitive() {
        Map<String, Value> values = new LinkedHashMap<>();
        filter(output -> !output.isSensitive()).forEach(output -> values.put(output.name(), output.value()));
        return Value.of(values);
    }

    @Override
    public Iterator<Output> iterator() {
        return byName.values().iterator();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Outputs that && byName.equals(that.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }

    @Override
    public String toString() {
        return byName.values().toString();
    }
}
