package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An edge of a {@link UnitGraph}: the unit that must be applied first, and which of its outputs become inputs. Values
 * keep their types, and sensitive ones stay sensitive. Immutable.
 */
public final class Dependency {
    private final String unit;
    private final boolean passesAll;
    private final Map<String, String> outputByVariable;

    private Dependency(String unit, boolean passesAll, Map<String, String> outputByVariable) {
        this.unit = requireNonNull(unit, "unit");
        this.passesAll = passesAll;
        this.outputByVariable = outputByVariable;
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
        Map<String, String> passed = new LinkedHashMap<>(outputByVariable);
        passed.put(requireNonNull(variable, "variable"), requireNonNull(output, "output"));
        return new Dependency(unit, passesAll, passed);
    }

    /** A copy that also passes every output to the variable of its name. */
    public Dependency passingAll() {
        return new Dependency(unit, true, outputByVariable);
    }

    /** The name of the unit depended on. */
    public String unit() {
        return unit;
    }

    boolean passesOutputs() {
        return passesAll || !outputByVariable.isEmpty();
    }

    /** Passes what there is, and returns the names of the wanted outputs that there are not. */
    List<String> pass(Outputs outputs, Inputs.Builder inputs) {
        if (passesAll) {
            inputs.putAll(outputs);
        }
        List<String> missing = new ArrayList<>();
        outputByVariable.forEach((variable, output) ->
                outputs.find(output).ifPresentOrElse(found -> inputs.put(variable, found), () -> missing.add(output)));
        return missing;
    }

    /** What travels along the edge, or nothing. */
    String label() {
        Stream<String> named = outputByVariable.entrySet().stream()
                .map(entry -> entry.getKey().equals(entry.getValue())
                        ? entry.getKey()
                        : entry.getValue() + " as " + entry.getKey());
        return Stream.concat(passesAll ? Stream.of("all outputs") : Stream.empty(), named)
                .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return passesOutputs() ? unit + " (" + label() + ")" : unit;
    }
}
