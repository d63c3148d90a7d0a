package dev.waybill.terraform.internal.graph;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.internal.order.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A graph's units and the edges between them. Immutable. A look-up of an unknown name is invalid input. */
public record Wiring(
        Map<String, Unit> units,
        Map<String, List<Edge>> edges,
        Topology topology,
        int parallelism,
        Duration stopTimeout) {
    /** The inputs that a unit's edges carry, and a sentence for each output that they name but cannot find. */
    public record Passed(Inputs inputs, List<String> missing) {
        /** Why a unit that follows another's plan cannot be planned yet. */
        public Optional<String> awaitedOutput() {
            return missing.stream().findFirst().map(problem -> problem + " until its plan is applied");
        }
    }

    /** The edges' order decides the order within a stage. */
    public static Wiring of(
            Map<String, Unit> units, Map<String, List<Edge>> edges, int parallelism, Duration stopTimeout) {
        Map<String, List<String>> dependencies = new LinkedHashMap<>();
        edges.forEach((name, list) ->
                dependencies.put(name, list.stream().map(Edge::unit).distinct().toList()));
        return new Wiring(Map.copyOf(units), Map.copyOf(edges), new Topology(dependencies), parallelism, stopTimeout);
    }

    public List<String> order() {
        return topology.stages().stream().flatMap(List::stream).toList();
    }

    public Unit unit(String name) {
        return lookUp(units, name);
    }

    public List<Edge> edgesOf(String name) {
        return lookUp(edges, name);
    }

    public List<String> dependenciesOf(String name) {
        return lookUp(topology.dependencies(), name);
    }

    public List<String> dependantsOf(String name) {
        return lookUp(topology.dependants(), name);
    }

    /**
     * Where two edges set one variable, the later wins.
     *
     * @param outputsOf gives a dependency's outputs by its name; asked only about those that pass any
     */
    public Passed passedTo(String name, Function<String, Outputs> outputsOf) {
        Inputs.Builder inputs = Inputs.builder();
        List<String> missing = new ArrayList<>();
        for (Edge edge : edgesOf(name)) {
            Outputs outputs = edge.passesOutputs() ? outputsOf.apply(edge.unit()) : Outputs.empty();
            if (edge.passesAll()) {
                inputs.putAll(outputs);
            }
            edge.outputByVariable()
                    .forEach((variable, output) -> outputs.find(output)
                            .ifPresentOrElse(
                                    found -> inputs.put(variable, found),
                                    () -> missing.add(
                                            "Unit " + Text.quote(name) + " needs output " + Text.quote(output) + " of "
                                                    + Text.quote(edge.unit()) + ", which has "
                                                    + (outputs.isEmpty()
                                                            ? "no outputs"
                                                            : "only " + String.join(", ", outputs.names())))));
        }
        return new Passed(inputs.build(), missing);
    }

    private <T> T lookUp(Map<String, T> byName, String name) {
        T found = byName.get(name);
        if (found == null) {
            throw new InvalidInputException("The graph has no unit " + Text.quote(name) + "; its units are " + order());
        }
        return found;
    }
}
