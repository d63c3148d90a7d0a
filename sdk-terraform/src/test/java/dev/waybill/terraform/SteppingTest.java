package dev.waybill.terraform;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How graphs and the reconcile loop spend threads on units. */
class SteppingTest {
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    private static final UnitResult APPLIED =
            UnitResult.builder(UnitStatus.APPLIED).build();

    @ParameterizedTest(name = "reconciling: {0}")
    @ValueSource(booleans = {false, true})
    void parallelismCountsUnitsBetweenTheirSteps(boolean reconciling) {
        AtomicInteger underWay = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Function<UnitRequest, UnitResult> step = request -> {
            int steps = request.checkpoint().map(Integer::parseInt).orElse(0);
            if (steps == 0) {
                most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            } else if (steps >= 3 && most.get() >= 10) {
                underWay.decrementAndGet();
                return APPLIED;
            }
            return running(steps + 1, Duration.ofMillis(1));
        };

        assertThat(results(graph(40, 10, () -> new Stepping(step)), reconciling))
                .hasSize(40)
                .containsOnly(APPLIED);
        assertThat(most).hasValue(10);
    }

    @ParameterizedTest(name = "reconciling: {0}")
    @ValueSource(booleans = {false, true})
    void unitsWithOnlyRunWorkInParallel(boolean reconciling) {
        Function<UnitRequest, UnitResult> together = meeting(100);

        assertThat(results(graph(100, 100, () -> new Blocking(together)), reconciling))
                .hasSize(100)
                .containsOnly(APPLIED);
    }

    @ParameterizedTest(name = "reconciling: {0}")
    @ValueSource(booleans = {false, true})
    void stepsThatBlockWorkInParallel(boolean reconciling) {
        Function<UnitRequest, UnitResult> together = meeting(7);

        assertThat(results(graph(7, 7, () -> new Stepping(together)), reconciling))
                .hasSize(7)
                .containsOnly(APPLIED);
    }

    @Test
    void closingEndsAUnitBetweenItsSteps() throws InterruptedException {
        CountDownLatch begun = new CountDownLatch(1);
        UnitGraph graph = graph(
                1,
                1,
                () -> new Stepping(request -> {
                    begun.countDown();
                    return running(1, Duration.ofDays(1));
                }));
        Reconciler reconciler = reconciler(graph);
        reconciler.start();
        begun.await();

        reconciler.close();

        assertThat(reconciler.status("u0")).hasToString("u0: failed: interrupted true at 1");
    }

    private static Function<UnitRequest, UnitResult> meeting(int units) {
        CyclicBarrier all = new CyclicBarrier(units);
        return request -> {
            assertThatCode(() -> all.await(2, MINUTES)).doesNotThrowAnyException();
            return APPLIED;
        };
    }

    private static UnitResult running(int steps, Duration pause) {
        return UnitResult.builder(UnitStatus.RUNNING)
                .checkpoint(String.valueOf(steps))
                .retryAfter(pause)
                .build();
    }

    private static UnitGraph graph(int size, int parallelism, Supplier<Unit> units) {
        UnitGraph.Builder graph = UnitGraph.builder().parallelism(parallelism);
        IntStream.range(0, size).forEach(i -> graph.add("u" + i, units.get()));
        return graph.build();
    }

    private static Reconciler reconciler(UnitGraph graph) {
        return Reconciler.builder(graph, name -> ReconcilePolicy.builder(APPLY).build())
                .build();
    }

    private static List<UnitResult> results(UnitGraph graph, boolean reconciling) {
        return reconciling
                ? reconciler(graph).runDue().stream()
                        .map(status -> status.result().orElseThrow())
                        .toList()
                : List.copyOf(graph.run(APPLY).results().values());
    }

    private record Blocking(Function<UnitRequest, UnitResult> work) implements Unit {
        @Override
        public UnitResult run(UnitRequest request) {
            return work.apply(request);
        }

        @Override
        public Outputs outputs() {
            return Outputs.empty();
        }
    }

    private record Stepping(Function<UnitRequest, UnitResult> work) implements Unit {
        @Override
        public UnitResult step(UnitRequest request) {
            return work.apply(request);
        }

        @Override
        public UnitResult run(UnitRequest request) {
            throw new UnitException("interrupted " + Thread.currentThread().isInterrupted() + " at "
                    + request.checkpoint().orElse("the start"));
        }

        @Override
        public Outputs outputs() {
            return Outputs.empty();
        }
    }
}
