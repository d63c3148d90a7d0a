package dev.waybill.terraform.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.order.DependencyOrder;
import dev.waybill.terraform.internal.order.DependencyOrder.Standing;
import dev.waybill.terraform.internal.stepping.UnitCall;
import dev.waybill.terraform.internal.stepping.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One pass over a graph. The calling thread does all the bookkeeping; workers only run units and queue their results.
 * A unit's "blockers" are its dependencies when applying, and its dependants when destroying.
 */
public final class GraphRun {
    private static final UnitResult INTERRUPTED = skipped("the run was interrupted");

    private record Finished(String name, UnitResult result) {}

    private final Wiring graph;
    private final Map<String, UnitRequest> requests = new LinkedHashMap<>();
    private final boolean destroying;
    private final Map<String, Integer> unfinishedBlockers = new HashMap<>();
    private final Map<String, UnitResult> results = new ConcurrentHashMap<>();
    private final Map<String, Outputs> currentOutputs = new ConcurrentHashMap<>();
    private final BlockingQueue<Finished> finished = new LinkedBlockingQueue<>();
    private final Set<String> started = new HashSet<>();
    private final Workers workers = new Workers("waybill-unit-");

    public GraphRun(Wiring graph, Function<String, UnitRequest> requestFor) {
        this.graph = graph;
        graph.order().forEach(name -> requests.put(name, requireNonNull(requestFor.apply(name), "request")));
        destroying = requests.values().stream().anyMatch(UnitRequest::isDestroy);
        if (destroying && !requests.values().stream().allMatch(UnitRequest::isDestroy)) {
            throw new InvalidInputException(
                    "One run of a graph cannot both apply and destroy, as they go in opposite orders; use two runs");
        }
    }

    /** Every unit's result, in the graph's order, or its reverse after destroying. */
    public Map<String, UnitResult> execute() {
        try {
            schedule();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            workers.stop(graph.stopTimeout());
        }
        finished.forEach(late -> results.put(late.name(), late.result()));
        started.forEach(name -> results.computeIfAbsent(name, this::stillWorking));

        List<String> order = new ArrayList<>(requests.keySet());
        if (destroying) {
            Collections.reverse(order);
        }
        Map<String, UnitResult> report = new LinkedHashMap<>();
        order.forEach(name -> report.put(name, results.getOrDefault(name, INTERRUPTED)));
        return report;
    }

    private void schedule() throws InterruptedException {
        Deque<String> ready = new ArrayDeque<>();
        for (String name : requests.keySet()) {
            unfinishedBlockers.put(name, blockersOf(name).size());
            if (blockersOf(name).isEmpty()) {
                ready.add(name);
            }
        }
        int working = 0;
        while (results.size() < requests.size()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            for (; working < graph.parallelism() && !ready.isEmpty(); working++) {
                String name = ready.remove();
                started.add(name);
                workers.startFor(graph.unit(name), String.valueOf(results.size() + working), () -> begin(name));
            }
            workers.relieve();
            Finished done = finished.poll(Workers.RELIEF_INTERVAL.toNanos(), TimeUnit.NANOSECONDS);
            if (done == null) {
                continue;
            }
            working--;
            results.put(done.name(), done.result());
            for (String next : destroying ? graph.dependenciesOf(done.name()) : graph.dependantsOf(done.name())) {
                if (unfinishedBlockers.merge(next, -1, Integer::sum) == 0) {
                    ready.add(next);
                }
            }
        }
    }

    private List<String> blockersOf(String name) {
        return destroying ? graph.dependantsOf(name) : graph.dependenciesOf(name);
    }

    private void begin(String name) {
        Consumer<UnitResult> ended = result -> finished.add(new Finished(name, result));
        try {
            callOrSkip(name, ended).map(GraphRun::skipped).ifPresent(ended);
        } catch (Throwable thrown) {
            ended.accept(UnitCall.failed(name, thrown));
        }
    }

    /** Returns why the unit is skipped, if it is. */
    private Optional<String> callOrSkip(String name, Consumer<UnitResult> ended) {
        if (Thread.currentThread().isInterrupted()) {
            return Optional.of(INTERRUPTED.message());
        }
        UnitRequest request = requireNonNull(requests.get(name));
        List<Standing> ahead = blockersOf(name).stream().map(this::standingOf).toList();
        Optional<Standing> blocker =
                DependencyOrder.blockers(ahead.stream(), request.isPlanOnly()).findFirst();
        if (blocker.isPresent()) {
            return Optional.of(blocker.get().as(destroying ? "dependant" : "dependency"));
        }
        Wiring.Passed passed = graph.passedTo(name, this::outputsOf);
        if (!destroying && !passed.missing().isEmpty()) {
            if (ahead.stream().anyMatch(Standing::planned)) {
                return passed.awaitedOutput();
            }
            throw new UnitException(String.join("\n", passed.missing()));
        }
        workers.call(name, graph.unit(name), request, passed.inputs(), ended);
        return Optional.empty();
    }

    private Standing standingOf(String name) {
        UnitResult result = requireNonNull(results.get(name));
        return new Standing(
                name,
                result.succeeded() ? "" : "is " + result.status(),
                result.status().equals(UnitStatus.PLANNED));
    }

    private Outputs outputsOf(String name) {
        UnitResult result = results.get(name);
        if (result != null && result.succeeded()) {
            return result.outputs();
        }
        return currentOutputs.computeIfAbsent(name, unit -> graph.unit(unit).outputs());
    }

    private UnitResult stillWorking(String name) {
        return UnitResult.failed(
                new UnitException("Unit " + Text.quote(name) + " did not stop within " + graph.stopTimeout()
                        + " of its interruption, and may still be working. Check its state before you run it again."));
    }

    private static UnitResult skipped(String reason) {
        return UnitResult.builder(UnitStatus.SKIPPED).message(reason).build();
    }
}
