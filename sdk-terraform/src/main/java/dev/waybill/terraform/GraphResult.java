package dev.waybill.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The result of every unit in one run of a {@link UnitGraph}. Immutable; {@code toString} gives a line for each. */
public final class GraphResult {
    private final Map<String, UnitResult> results;

    GraphResult(Map<String, UnitResult> results) {
        this.results = Collections.unmodifiableMap(results);
    }

    /** The results by name, in the graph's order, or its reverse after destroying. */
    public Map<String, UnitResult> results() {
        return results;
    }

    /**
     * One unit's result.
     *
     * @throws InvalidInputException if the graph has no such unit
     */
    public UnitResult get(String name) {
        UnitResult result = results.get(name);
        if (result == null) {
            throw new InvalidInputException(
                    "The graph has no unit " + Text.quote(name) + "; its units are " + results.keySet());
        }
        return result;
    }

    /** Whether every unit did what was asked: it applied, had nothing to do, or planned when asked only to plan. */
    public boolean succeeded() {
        return results.values().stream().allMatch(GraphResult::isAsAsked);
    }

    /**
     * Returns this result if it {@link #succeeded()}.
     *
     * @throws UnitException otherwise, listing each unit that fell short, with the first failure as its cause
     */
    public GraphResult orThrow() {
        if (succeeded()) {
            return this;
        }
        Map<String, UnitResult> unfinished = new LinkedHashMap<>(results);
        unfinished.values().removeIf(GraphResult::isAsAsked);
        throw new UnitException(
                unfinished.size() + " of " + results.size() + " units did not finish:\n" + new GraphResult(unfinished),
                unfinished.values().stream()
                        .flatMap(result -> result.diagnostics().stream())
                        .toList(),
                unfinished.values().stream()
                        .flatMap(result -> result.failure().stream())
                        .findFirst()
                        .orElse(null));
    }

    private static boolean isAsAsked(UnitResult result) {
        return result.succeeded() || result.status().equals(UnitStatus.PLANNED);
    }

    @Override
    public String toString() {
        return results.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining("\n"));
    }
}
