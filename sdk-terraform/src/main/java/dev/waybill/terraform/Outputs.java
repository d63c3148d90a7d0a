package dev.waybill.terraform;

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
    private final Map<String, Output> byName;

    private Outputs(Map<String, Output> byName) {
        this.byName = Collections.unmodifiableMap(byName);
    }

    /** No outputs. */
    public static Outputs empty() {
        return new Outputs(Map.of());
    }

    /** These outputs. Of two with one name, the later is kept. */
    public static Outputs of(Output... outputs) {
        return of(List.of(outputs));
    }

    /** These outputs. Of two with one name, the later is kept. */
    public static Outputs of(Iterable<Output> outputs) {
        Map<String, Output> byName = new TreeMap<>();
        outputs.forEach(output -> byName.put(output.name(), output));
        return new Outputs(byName);
    }

    /**
     * The output with this name.
     *
     * @throws InvalidInputException if there is none; the message lists those there are
     */
    public Output get(String name) {
        return find(name)
                .orElseThrow(() -> new InvalidInputException("There is no output " + Text.quote(name) + "; "
                        + (isEmpty() ? "the state has no outputs" : "the outputs are " + String.join(", ", names()))));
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
