package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.terraform.internal.graph.Edge;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An edge of a {@link UnitGraph}: the unit that must be applied first, and which of its outputs become inputs. Values
 * keep their types, and sensitive ones stay sensitive. Immutable.
 */
public final class Dependency {
    private final Edge edge;

    private Dependency(String unit, boolean passesAll, Map<String, String> outputByVariable) {
        edge = new Edge(requireNonNull(unit, "unit"), passesAll, outputByVariable);
    }

    /** Orders two units, and passes nothing. */
    public static Dependency on(String unit) {
        return new Dependency(unit, false, Map.of());
    }

    /** A copy that also passes this output to the variable of the same name. */
    public Dependency passing(String output) {
        return passing(output, output);
    }

    /** A copy that also passes this output to this variable. */
    public Dependency passing(String output, String variable) {
        Map<String, String> passed = new LinkedHashMap<>(edge.outputByVariable());
        passed.put(requireNonNull(variable, "variable"), requireNonNull(output, "output"));
        return new Dependency(unit(), edge.passesAll(), passed);
    }

    /** A copy that also passes every output to the variable of its name. */
    public Dependency passingAll() {
        return new Dependency(unit(), true, edge.outputByVariable());
    }

    /** The name of the unit depended on. */
    public String unit() {
        return edge.unit();
    }

    Edge edge() {
        return edge;
    }

    @Override
    public String toString() {
        return edge.passesOutputs() ? unit() + " (" + edge.label() + ")" : unit();
    }
}
