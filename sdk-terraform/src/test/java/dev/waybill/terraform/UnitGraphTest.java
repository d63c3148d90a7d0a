package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.waybill.core.Secret;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnitGraphTest {
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());

    private final List<String> started = new CopyOnWriteArrayList<>();
    private final Map<String, Inputs> received = new ConcurrentHashMap<>();

    private Unit unit(String name, Function<UnitRequest, UnitStatus> work, Output... outputs) {
        return new Unit() {
            @Override
            public UnitResult run(UnitRequest request) {
                started.add(name);
                received.put(name, request.inputs());
                return UnitResult.builder(work.apply(request))
                        .outputs(outputs())
                        .build();
            }

            @Override
            public Outputs outputs() {
                return Outputs.of(outputs);
            }
        };
    }

    private Unit unit(String name, Output... outputs) {
        return unit(name, request -> request.isPlanOnly() ? UnitStatus.PLANNED : UnitStatus.APPLIED, outputs);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(2, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException interrupted) {
            throw new UnitException("stopped");
        }
    }

    @Test
    void passesTypedOutputsForwardAndDestroysInReverse() {
        UnitGraph graph = UnitGraph.builder()
                .add(
                        "app",
                        unit("app"),
                        Dependency.on("db").passing("password", "db_password").passing("ports"))
                .add(
                        "db",
                        unit(
                                "db",
                                Output.sensitive("password", "p"),
                                Output.of("ports", List.of(1)),
                                Output.of("unused", 0)))
                .build();

        graph.run(APPLY.withInputs(Inputs.of(Map.of("ports", "loses", "region", "eu"))))
                .orThrow();
        assertThat(received.get("app"))
                .isEqualTo(Inputs.of(Map.of("db_password", Secret.of("p"), "ports", List.of(1), "region", "eu")));

        graph.run(UnitRequest.destroy(Approval.automatic())).orThrow();
        assertThat(started).containsExactly("db", "app", "app", "db");
        assertThat(received.get("app").names()).containsExactly("db_password", "ports");
    }

    @Test
    void inAnyGraphOnlyWhatAFailureBlocksIsSkipped() {
        Random random = new Random(5);
        for (int round = 0; round < 100; round++) {
            boolean destroy = random.nextBoolean();
            int parallelism = 1 + random.nextInt(4);
            Set<String> failing = new HashSet<>();
            AtomicInteger working = new AtomicInteger();
            AtomicInteger peak = new AtomicInteger();
            UnitGraph.Builder builder = UnitGraph.builder().parallelism(parallelism);
            for (int i = 11; i >= 0; i--) {
                String name = "u" + i;
                if (random.nextInt(6) == 0) {
                    failing.add(name);
                }
                Unit unit = unit(name, request -> {
                    peak.accumulateAndGet(working.incrementAndGet(), Math::max);
                    request.listener().accept(ProgressEvent.of(ProgressEvent.Kind.LOG, name));
                    working.decrementAndGet();
                    if (failing.contains(name)) {
                        throw new IllegalStateException(name);
                    }
                    return UnitStatus.APPLIED;
                });
                builder.add(
                        name,
                        unit,
                        IntStream.range(0, i)
                                .filter(j -> random.nextInt(5) == 0)
                                .mapToObj(j -> Dependency.on("u" + j))
                                .toList());
            }
            UnitGraph graph = builder.build();
            List<String> heard = new ArrayList<>();

            GraphResult result = graph.run((destroy ? UnitRequest.destroy(Approval.automatic()) : APPLY)
                    .withListener(event -> heard.add(event.unit().orElseThrow())));

            assertThat(peak.get()).isBetween(1, parallelism);
            for (String name : graph.order()) {
                List<String> blockers = destroy ? graph.dependantsOf(name) : graph.dependenciesOf(name);
                if (blockers.stream().allMatch(blocker -> result.get(blocker).succeeded())) {
                    assertThat(result.get(name).status())
                            .isEqualTo(failing.contains(name) ? UnitStatus.FAILED : UnitStatus.APPLIED);
                    assertThat(heard.subList(0, heard.indexOf(name))).containsAll(blockers);
                } else {
                    assertThat(result.get(name).status()).isEqualTo(UnitStatus.SKIPPED);
                    assertThat(heard).doesNotContain(name);
                }
            }
        }
    }

    @Test
    void aUnitDoesNotWaitForUnrelatedOnesOfAnEarlierStage() {
        CountDownLatch lateOneRan = new CountDownLatch(1);
        UnitGraph graph = UnitGraph.builder()
                .add("slow", unit("slow", request -> {
                    await(lateOneRan);
                    return UnitStatus.APPLIED;
                }))
                .add("quick", unit("quick"))
                .add(
                        "late",
                        unit("late", request -> {
                            lateOneRan.countDown();
                            return UnitStatus.APPLIED;
                        }),
                        Dependency.on("quick"))
                .build();

        assertThat(graph.run(APPLY).succeeded()).isTrue();
    }

    @Test
    void aHeldPlanOrAMissingOutputIsReported() {
        GraphResult result = UnitGraph.builder()
                .add("held", unit("held", request -> UnitStatus.AWAITING_APPROVAL))
                .add("after", unit("after"), Dependency.on("held"))
                .add("db", unit("db", Output.of("host", "h")))
                .add("app", unit("app"), Dependency.on("db").passing("hots"))
                .build()
                .run(APPLY);

        assertThatThrownBy(result::orThrow).hasMessage("""
                3 of 4 units did not finish:
                held: awaiting-approval
                after: skipped: its dependency 'held' is awaiting-approval
                app: failed: Unit 'app' needs output 'hots' of 'db', which has only host""");
        assertThatThrownBy(result.get("held")::outputs).hasMessageContaining("awaiting-approval");
    }

    @Test
    void plansAgainstCurrentOutputsAndSkipsWhatNeedsNewOnes() {
        GraphResult result = UnitGraph.builder()
                .add("db", unit("db", Output.of("host", "h")))
                .add("app", unit("app"), Dependency.on("db").passing("host"))
                .add("cache", unit("cache"), Dependency.on("db").passing("port"))
                .build()
                .run(UnitRequest.plan());

        assertThat(received)
                .contains(entry("app", Inputs.of(Map.of("host", "h"))))
                .doesNotContainKey("cache");
        assertThat(result.get("cache").message()).endsWith("until its plan is applied");
    }

    @Test
    void interruptionStopsWorkingUnitsAndStartsNoMore() {
        Thread caller = Thread.currentThread();
        AtomicReference<Thread> worker = new AtomicReference<>();
        GraphResult result = UnitGraph.builder()
                .parallelism(1)
                .add("busy", unit("busy", request -> {
                    worker.set(Thread.currentThread());
                    caller.interrupt();
                    await(new CountDownLatch(1));
                    return UnitStatus.APPLIED;
                }))
                .add("next", unit("next"))
                .build()
                .run(APPLY);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(worker.get().isAlive()).isFalse();
        assertThat(result).hasToString("busy: failed: stopped\nnext: skipped: the run was interrupted");
    }

    @Test
    void namesTheCycleAndTheUnknownDependency() {
        UnitGraph.Builder builder = UnitGraph.builder()
                .add("outside", unit("outside"), Dependency.on("a"))
                .add("a", unit("a"), Dependency.on("b"));

        assertThatThrownBy(builder::build).hasMessageContaining("'a' depends on 'b', which is not in the graph");
        assertThatThrownBy(builder.add("b", unit("b"), Dependency.on("a"))::build)
                .hasMessageContaining("cycle: a -> b -> a;");
    }

    @Test
    void previewsItsOrderAndDrawsItself() {
        UnitGraph graph = UnitGraph.builder()
                .add("a\"]", unit("a"), Dependency.on("net").passing("id", "vpc"))
                .add("b", unit("b"), Dependency.on("net"))
                .add("net", unit("net"))
                .build();

        assertThat(graph.stages()).containsExactly(List.of("net"), List.of("a\"]", "b"));
        assertThat(graph.toMermaid()).isEqualTo("""
                flowchart TD
                  u0["net"]
                  u1["a#34;#93;"]
                  u2["b"]
                  u0 -->|"id as vpc"| u1
                  u0 --> u2
                """);
        assertThat(started).isEmpty();
    }
}
