package dev.waybill.terraform;

import static dev.waybill.terraform.ReconcileFixture.APPLY;
import static dev.waybill.terraform.ReconcileFixture.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.terraform.ReconcileFixture.MemoryUnit;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The background loop, parallelism and shutdown. Every wait is for an event, and the clock is still the test's. */
class ReconcileThreadsTest {
    private static final ReconcilePolicy POLICY =
            ReconcilePolicy.builder(APPLY).interval(MINUTE).build();

    private final ReconcileFixture fixture = new ReconcileFixture();
    private final MemoryUnit app = fixture.unit("app");
    private final UnitGraph graph = UnitGraph.builder().add("app", app).build();
    private final BlockingQueue<ReconcileStatus> heard = new LinkedBlockingQueue<>();

    @Test
    void theBackgroundLoopFollowsTheClockAndCommandsAndSurvivesItsListener() throws InterruptedException {
        try (Reconciler reconciler = fixture.reconciler(graph, name -> POLICY)
                .listener(status -> {
                    heard.add(status);
                    throw new IllegalStateException("a faulty listener");
                })
                .build()) {
            reconciler.start();
            assertThat(heard.take()).hasToString("app: running: first attempt");
            assertThat(heard.take().message()).startsWith("applied");

            fixture.advance(MINUTE);
            assertThat(heard.take()).hasToString("app: running: routine check");
            assertThat(heard.take()).hasToString("app: ready: no changes");

            reconciler.suspend("app");
            assertThat(heard.take()).hasToString("app: suspended");
            assertThatThrownBy(reconciler::runDue).hasMessageContaining("already running");
        }
    }

    @Test
    void closingInterruptsOnceAndWaitsForTheUnitToWindDown() throws Exception {
        CountDownLatch interrupted = new CountDownLatch(1);
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        CompletableFuture<Void> stateSaved = new CompletableFuture<>();
        AtomicBoolean interruptedAgain = new AtomicBoolean();
        app.onRun = () -> {
            worker.complete(Thread.currentThread());
            awaitInterrupt();
            interrupted.countDown();
            stateSaved.join();
            interruptedAgain.set(Thread.interrupted());
        };
        Reconciler reconciler = fixture.reconciler(graph, name -> POLICY).build();
        reconciler.start();
        worker.get();

        CompletableFuture<Void> closing = CompletableFuture.runAsync(reconciler::close);
        interrupted.await();
        assertThatThrownBy(() -> closing.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        stateSaved.complete(null);
        closing.get();

        assertThat(interruptedAgain).isFalse();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("waybill-reconciler"));
        assertThat(worker.get().isAlive()).isFalse();
        assertThatThrownBy(() -> reconciler.reconcileNow("app")).hasMessageContaining("closed");
    }

    @Test
    void interruptingAPassStopsItsUnitsAndLeavesTheReconcilerUsable() {
        Thread caller = Thread.currentThread();
        app.onRun = () -> {
            caller.interrupt();
            awaitInterrupt();
            throw new UnitException("interrupted");
        };
        Reconciler reconciler = fixture.reconciler(graph, name -> POLICY).build();

        assertThatThrownBy(reconciler::runDue).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();

        app.onRun = () -> {};
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("app applied");
    }

    @Test
    void unitsRunTogetherUpToTheGraphsParallelism() {
        CyclicBarrier threeAtOnce = new CyclicBarrier(3);
        AtomicInteger working = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        UnitGraph.Builder wide = UnitGraph.builder().parallelism(3);
        for (int index = 0; index < 12; index++) {
            MemoryUnit unit = fixture.unit("u" + index);
            unit.onRun = () -> {
                most.accumulateAndGet(working.incrementAndGet(), Math::max);
                assertThatCode(threeAtOnce::await).doesNotThrowAnyException();
                working.decrementAndGet();
            };
            wide.add("u" + index, unit);
        }

        assertThat(fixture.run(fixture.reconciler(wide.build(), name -> POLICY).build()))
                .hasSize(12);
        assertThat(most).hasValue(3);
    }

    @Test
    void anErrorInAUnitIsAFailureLikeAnyOther() {
        app.onRun = () -> {
            throw new NoClassDefFoundError("com/example/Provider");
        };

        assertThat(fixture.reconciler(graph, name -> POLICY)
                        .build()
                        .runDue()
                        .get(0)
                        .toString())
                .contains("failed", "Provider");
    }

    @Test
    void aSinkMayCloseTheReconciler() {
        CompletableFuture<Reconciler> self = new CompletableFuture<>();
        self.complete(fixture.reconciler(graph, name -> POLICY)
                .sink((unit, outputs) -> self.join().close())
                .build());

        assertThat(self.join().runDue().get(0).phase()).isEqualTo(ReconcilePhase.READY);
    }

    private static void awaitInterrupt() {
        assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aUnitThatIgnoresItsInterruptionHoldsUpNeitherARunNorClosing() throws Exception {
        UnitGraph impatient = UnitGraph.builder()
                .add("app", app)
                .stopTimeout(Duration.ofMillis(20))
                .build();
        CompletableFuture<Void> released = new CompletableFuture<>();
        Thread caller = Thread.currentThread();
        app.onRun = () -> {
            caller.interrupt();
            released.join();
        };
        try {
            UnitResult result = impatient.run(APPLY).get("app");

            assertThat(Thread.interrupted()).isTrue();
            assertThat(result.status()).isEqualTo(UnitStatus.FAILED);
            assertThat(result.message()).contains("may still be working");

            MemoryUnit other = fixture.unit("other");
            CountDownLatch working = new CountDownLatch(1);
            other.onRun = () -> {
                working.countDown();
                released.join();
            };
            Reconciler reconciler = fixture.reconciler(
                            UnitGraph.builder()
                                    .add("other", other)
                                    .stopTimeout(Duration.ofMillis(20))
                                    .build(),
                            name -> POLICY)
                    .build();
            reconciler.start();
            working.await();
            reconciler.close();

            assertThat(reconciler.status("other").phase()).isEqualTo(ReconcilePhase.RUNNING);
        } finally {
            released.complete(null);
        }
    }
}
