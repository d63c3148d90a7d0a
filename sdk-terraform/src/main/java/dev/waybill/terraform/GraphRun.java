package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;

/**
 * One pass over a graph. The calling thread does all the bookkeeping; workers only run units and queue their results.
 * A unit's "blockers" are its dependencies when applying, and its dependants when destroying.
 */
final class GraphRun {
    private record Finished(String name, UnitResult result) {}

    private final UnitGraph graph;
    private final Map<String, UnitRequest> requests = new LinkedHashMap<>();
    private final boolean destroying;
    private final Map<String, Integer> unfinishedBlockers = new HashMap<>();
    private final Map<String, UnitResult> results = new ConcurrentHashMap<>();
    private final Map<String, Outputs> currentOutputs = new ConcurrentHashMap<>();
    private final BlockingQueue<Finished> finished = new LinkedBlockingQueue<>();
    private final Object listenerLock = new Object();

    GraphRun(UnitGraph graph, Function<String, UnitRequest> requestFor) {
        this.graph = graph;
        graph.order().forEach(name -> requests.put(name, requireNonNull(requestFor.apply(name), "request")));
        destroying = requests.values().stream().anyMatch(UnitRequest::isDestroy);
        if (destroying && !requests.values().stream().allMatch(UnitRequest::isDestroy)) {
            throw new InvalidInputException(
                    "One run of a graph cannot both apply and destroy, as they go in opposite orders; use two runs");
        }
    }

    GraphResult execute() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        ThreadFactory factory = task -> {
            Thread thread = new Thread(task, "waybill-unit-" + threads.size());
            threads.add(thread);
            return thread;
        };
        ExecutorService workers = Executors.newCachedThreadPool(factory);
        try {
            schedule(workers);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            workers.shutdownNow();
            threads.forEach(Threads::awaitEnd);
        }
        finished.forEach(late -> results.put(late.name(), late.result()));

        List<String> order = new ArrayList<>(requests.keySet());
        if (destroying) {
            Collections.reverse(order);
        }
        Map<String, UnitResult> report = new LinkedHashMap<>();
        order.forEach(name -> report.put(name, results.getOrDefault(name, skipped("the run was interrupted"))));
        return new GraphResult(report);
    }

    private void schedule(ExecutorService workers) throws InterruptedException {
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
                workers.execute(() -> finished.add(new Finished(name, resultOf(name))));
            }
            Finished done = finished.take();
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

    private UnitResult resultOf(String name) {
        try {
            return requireNonNull(runOrSkip(name), "the unit's result");
        } catch (RuntimeException failure) {
            return UnitResult.failed(failure);
        } catch (Throwable error) {
            // The scheduler waits for a result from every worker, whatever happened to it.
            return UnitResult.failed(
                    new UnitException("Unit " + Text.quote(name) + " threw " + error, List.of(), error));
        }
    }

    private UnitResult runOrSkip(String name) {
        UnitRequest request = requireNonNull(requests.get(name));
        boolean blockerHasPlan = false;
        for (String blocker : blockersOf(name)) {
            UnitResult result = requireNonNull(results.get(blocker));
            if (request.isPlanOnly() && result.status().equals(UnitStatus.PLANNED)) {
                blockerHasPlan = true;
            } else if (!result.succeeded()) {
                return skipped((destroying ? "its dependant " : "its dependency ") + Text.quote(blocker) + " is "
                        + result.status());
            }
        }
        List<String> missing = new ArrayList<>();
        Inputs passed = graph.gather(name, this::outputsOf, missing::add);
        if (!destroying && !missing.isEmpty()) {
            if (blockerHasPlan) {
                return skipped(missing.get(0) + " until its plan is applied");
            }
            throw new UnitException(String.join("\n", missing));
        }
        Inputs inputs = Inputs.builder().putAll(request.inputs()).putAll(passed).build();
        return graph.unit(name).run(request.withInputs(inputs).withListener(event -> {
            synchronized (listenerLock) {
                request.listener().accept(event.withUnit(name));
            }
        }));
    }

    private Outputs outputsOf(String name) {
        UnitResult result = results.get(name);
        if (result != null && result.succeeded()) {
            return result.outputs();
        }
        return currentOutputs.computeIfAbsent(name, unit -> graph.unit(unit).outputs());
    }

    private static UnitResult skipped(String reason) {
        return UnitResult.builder(UnitStatus.SKIPPED).message(reason).build();
    }
}
