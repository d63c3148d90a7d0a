package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Units in dependency order, with outputs flowing along the edges. Engines can be mixed.
 *
 * <pre>{@code
 * UnitGraph graph = UnitGraph.builder()
 *         .add("network", network)
 *         .add("app", app, Dependency.on("network").passing("vpc_id"))
 *         .build();
 * graph.run(UnitRequest.apply(Approval.refusingDestruction())).orThrow();
 * }</pre>
 *
 * <p>The graph is immutable and remembers nothing between runs. Its units serve one request at a time, so runs must
 * not overlap.
 */
public final class UnitGraph {
    private static final int DEFAULT_PARALLELISM = 4;

    private final Map<String, Unit> units;
    private final Map<String, List<Dependency>> edges;
    private final Topology topology;
    private final int parallelism;

    private UnitGraph(Builder builder) {
        units = Map.copyOf(builder.units);
        edges = Map.copyOf(builder.edges);
        topology = new Topology(builder.edges);
        parallelism = builder.parallelism;
    }

    /** Starts with no units. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Gives every unit the same request, and blocks until each has a result.
     *
     * @see #run(Function)
     */
    public GraphResult run(UnitRequest request) {
        if (request.checkpoint().isPresent()) {
            throw new InvalidInputException(
                    "A checkpoint belongs to one unit; give each unit its own request with run(name -> ...)");
        }
        return run(name -> request);
    }

    /**
     * Gives each unit the request for its name, such as one with its own approval or checkpoint, and blocks until each
     * has a result. A unit's failure is in the result; it is not thrown.
     *
     * <ul>
     *   <li>A unit starts as soon as its dependencies have succeeded. If one failed, was rejected or awaits approval,
     *       the unit is skipped, and unrelated units carry on.
     *   <li>Requests to destroy run in reverse, so a unit outlives those that depend on it. Inputs then come from the
     *       dependencies' current state, as far as it has them.
     *   <li>A plan-only request is planned against the dependencies' current outputs, and skipped if they lack one.
     *   <li>Passed outputs win over the request's own inputs.
     *   <li>On interruption, working units are interrupted and waited for, the rest are skipped, and the thread's
     *       interrupt flag stays set.
     * </ul>
     *
     * @throws InvalidInputException before any unit starts, if only some of the requests are to destroy
     */
    public GraphResult run(Function<String, UnitRequest> requestFor) {
        return new GraphRun(this, requestFor).execute();
    }

    /** The units' names, each after its dependencies. Destroying goes the other way. */
    public List<String> order() {
        return stages().stream().flatMap(List::stream).toList();
    }

    /**
     * The {@link #order()} in groups that depend only on earlier groups. This is a preview: a run does not wait for a
     * whole group.
     */
    public List<List<String>> stages() {
        return topology.stages();
    }

    /** The unit added under this name. Like the other look-ups, it throws {@link InvalidInputException} if none was. */
    public Unit unit(String name) {
        return lookUp(units, name);
    }

    /** The units that this one directly depends on. */
    public List<String> dependenciesOf(String name) {
        return lookUp(topology.dependencies(), name);
    }

    /** The units that directly depend on this one. */
    public List<String> dependantsOf(String name) {
        return lookUp(topology.dependants(), name);
    }

    /** How many units may work at once. */
    public int parallelism() {
        return parallelism;
    }

    /**
     * The inputs that a unit's edges carry. Where two edges set one
     * variable, the later wins.
     *
     * @param outputsOf gives a dependency's outputs by its name; asked only about those that pass any
     * @throws UnitException if an output that an edge names is missing
     */
    Inputs inputsFor(String name, Function<String, Outputs> outputsOf) {
        return gather(name, outputsOf, problem -> {
            throw new UnitException(problem);
        });
    }

    /**
     * Like {@link #inputsFor}, but leaves out missing outputs. That suits destroying, where a dependency may never have
     * been applied, or be gone already.
     */
    Inputs availableInputsFor(String name, Function<String, Outputs> outputsOf) {
        return gather(name, outputsOf, problem -> {});
    }

    Inputs gather(String name, Function<String, Outputs> outputsOf, Consumer<String> onMissing) {
        Inputs.Builder inputs = Inputs.builder();
        for (Dependency edge : lookUp(edges, name)) {
            if (edge.passesOutputs()) {
                Outputs outputs = outputsOf.apply(edge.unit());
                for (String output : edge.pass(outputs, inputs)) {
                    onMissing.accept("Unit " + Text.quote(name) + " needs output " + Text.quote(output) + " of "
                            + Text.quote(edge.unit()) + ", which has "
                            + (outputs.isEmpty() ? "no outputs" : "only " + String.join(", ", outputs.names())));
                }
            }
        }
        return inputs.build();
    }

    /** A Mermaid flowchart, with arrows from each dependency to its dependants, labelled with what they pass. */
    public String toMermaid() {
        StringBuilder chart = new StringBuilder("flowchart TD\n");
        Map<String, String> ids = new HashMap<>();
        for (String name : order()) {
            ids.put(name, "u" + ids.size());
            chart.append("  %s[\"%s\"]\n".formatted(ids.get(name), mermaidText(name)));
        }
        for (String name : order()) {
            for (Dependency edge : lookUp(edges, name)) {
                String label = edge.passesOutputs() ? "|\"" + mermaidText(edge.label()) + "\"|" : "";
                chart.append("  %s -->%s %s\n".formatted(ids.get(edge.unit()), label, ids.get(name)));
            }
        }
        return chart.toString();
    }

    private static String mermaidText(String text) {
        return text.codePoints()
                .mapToObj(c -> Character.isLetterOrDigit(c) || " _-./,".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";")
                .collect(Collectors.joining());
    }

    private <T> T lookUp(Map<String, T> byName, String name) {
        T found = byName.get(name);
        if (found == null) {
            throw new InvalidInputException("The graph has no unit " + Text.quote(name) + "; its units are " + order());
        }
        return found;
    }

    @Override
    public String toString() {
        return stages().stream().map(stage -> String.join(", ", stage)).collect(Collectors.joining(" -> "));
    }

    /** Collects units in any order. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Unit> units = new HashMap<>();
        private final Map<String, List<Dependency>> edges = new LinkedHashMap<>();
        private int parallelism = DEFAULT_PARALLELISM;

        private Builder() {}

        /** Adds a unit under a name that no other has. */
        public Builder add(String name, Unit unit, Dependency... dependencies) {
            return add(name, unit, List.of(dependencies));
        }

        /** Adds a unit under a name that no other has. */
        public Builder add(String name, Unit unit, List<Dependency> dependencies) {
            if (name.isBlank()) {
                throw new InvalidInputException("A unit's name must not be blank");
            }
            if (units.putIfAbsent(name, requireNonNull(unit, "unit")) != null) {
                throw new InvalidInputException("The graph already has a unit " + Text.quote(name) + "; rename one");
            }
            edges.put(name, List.copyOf(dependencies));
            return this;
        }

        /** Sets how many units may work at once; four by default. */
        public Builder parallelism(int parallelism) {
            if (parallelism < 1) {
                throw new InvalidInputException("A graph's parallelism must be at least 1, but is " + parallelism);
            }
            this.parallelism = parallelism;
            return this;
        }

        /**
         * Makes the graph.
         *
         * @throws InvalidInputException naming a dependency that was never added, or the units of a cycle
         */
        public UnitGraph build() {
            return new UnitGraph(this);
        }
    }
}
