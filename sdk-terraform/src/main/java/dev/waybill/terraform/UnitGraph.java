package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.graph.Edge;
import dev.waybill.terraform.internal.graph.GraphRun;
import dev.waybill.terraform.internal.graph.Wiring;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    final Wiring wiring;

    private UnitGraph(Builder builder) {
        wiring = Wiring.of(builder.units, builder.edges, builder.parallelism, builder.stopTimeout);
    }

    /** Starts with no units. */
    public static Builder builder() {
        SameRelease.require();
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
     *   <li>On interruption, working units are interrupted and {@linkplain Builder#stopTimeout waited for}, the rest are skipped, and the thread's
     *       interrupt flag stays set.
     * </ul>
     *
     * @throws InvalidInputException before any unit starts, if only some of the requests are to destroy
     */
    public GraphResult run(Function<String, UnitRequest> requestFor) {
        return new GraphResult(new GraphRun(wiring, requestFor).execute());
    }

    /** The units' names, each after its dependencies. Destroying goes the other way. */
    public List<String> order() {
        return wiring.order();
    }

    /**
     * The {@link #order()} in groups that depend only on earlier groups. This is a preview: a run does not wait for a
     * whole group.
     */
    public List<List<String>> stages() {
        return wiring.topology().stages();
    }

    /** The unit added under this name. Like the other look-ups, it throws {@link InvalidInputException} if none was. */
    public Unit unit(String name) {
        return wiring.unit(name);
    }

    /** The units that this one directly depends on. */
    public List<String> dependenciesOf(String name) {
        return wiring.dependenciesOf(name);
    }

    /** The units that directly depend on this one. */
    public List<String> dependantsOf(String name) {
        return wiring.dependantsOf(name);
    }

    /** How many units may be under way at once. */
    public int parallelism() {
        return wiring.parallelism();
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
            for (Edge edge : wiring.edgesOf(name)) {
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

    @Override
    public String toString() {
        return stages().stream().map(stage -> String.join(", ", stage)).collect(Collectors.joining(" -> "));
    }

    /** Collects units in any order. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Unit> units = new HashMap<>();
        private final Map<String, List<Edge>> edges = new LinkedHashMap<>();
        private int parallelism = DEFAULT_PARALLELISM;
        private Duration stopTimeout = Duration.ofMinutes(6);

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
            edges.put(name, dependencies.stream().map(Dependency::edge).toList());
            return this;
        }

        /**
         * Sets how many units may be under way at once; four by default. One that has only {@link Unit#run} takes a
         * thread. One with a {@link Unit#step} of its own holds none while it waits for work elsewhere.
         */
        public Builder parallelism(int parallelism) {
            if (parallelism < 1) {
                throw new InvalidInputException("A graph's parallelism must be at least 1, but is " + parallelism);
            }
            this.parallelism = parallelism;
            return this;
        }

        /**
         * Sets how long an interrupted run, or {@link Reconciler#close}, waits for the working units to stop. The default of
         * six minutes outlasts an engine's default {@linkplain CliEngine.Builder#gracePeriod grace period}; raise the two
         * together. A unit that takes longer is left working on its thread, and a run reports it as failed.
         *
         * @since 0.2
         */
        public Builder stopTimeout(Duration timeout) {
            stopTimeout = Durations.positive("The stop timeout", timeout);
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
