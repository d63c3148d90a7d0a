package dev.waybill.tfe;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RunScript;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A graph takes a workspace's run a step at a time, to the same end as {@code run}. */
class WorkspaceGraphTest extends RunTestBase {
    private static final int MANY = 500;

    @ParameterizedTest(name = "reconciling: {0}")
    @ValueSource(booleans = {false, true})
    void fiveHundredRunsAreAwaitedAtOnceOnUnderTenThreads(boolean reconciling) throws Exception {
        Set<String> watched = ConcurrentHashMap.newKeySet();
        CountDownLatch allWatched = new CountDownLatch(MANY);
        UnitRequest request = UnitRequest.plan().withListener(event -> {
            if (event.message().startsWith("run-") && watched.add(event.unit().orElseThrow())) {
                allWatched.countDown();
            }
        });
        try (TfeClient client = clientInRealTime()) {
            UnitGraph.Builder builder = UnitGraph.builder().parallelism(MANY);
            for (int i = 0; i < MANY; i++) {
                String id = fake.createWorkspace("w" + i);
                fake.uploadConfiguration(id, ROOT);
                builder.add("w" + i, WorkspaceUnit.builder(client, id).build());
            }
            UnitGraph graph = builder.build();
            FutureTask<List<UnitResult>> results = new FutureTask<>(() -> reconciling
                    ? reconcileOnce(graph, request)
                    : List.copyOf(graph.run(request).results().values()));
            Thread caller = new Thread(results);
            caller.start();
            try {
                // No run can end, as the server's clock stands still.
                assertThat(allWatched.await(3, MINUTES)).isTrue();
                assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> thread.getName().matches("waybill-(unit|reconcile)-.*"))
                        .hasSizeBetween(1, 9);
                assertThat(results).isNotDone();

                fake.advance(Duration.ofMinutes(5));
                assertThat(results.get(3, MINUTES))
                        .hasSize(MANY)
                        .extracting(UnitResult::status)
                        .containsOnly(UnitStatus.PLANNED);
                assertThat(fake.requests("POST", "/runs")).hasSize(MANY);
            } finally {
                caller.interrupt();
                caller.join();
            }
        }
    }

    @Test
    void aFailedRunIsRetriedInTheClientsOwnTime() {
        fake.script("app", RunScript.applyError("quota"), RunScript.succeeds().output("id", "a"));

        UnitResult result = inGraph(unit().maxRetries(1), APPLY);

        assertThat(result.outputs().get("id").text()).isEqualTo("a");
        assertThat(runStatuses()).containsExactly("errored", "applied");
    }

    @Test
    void aHeldPlanEndsTheUnitsTurnAndCanBeApproved() {
        UnitResult held = inGraph(unit(), HOLD);
        assertThat(held.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);

        Approval approval = Approval.ofPlan(held.plan().orElseThrow().id());
        assertThat(inGraph(unit(), HOLD.withApproval(approval).resuming(held)).status())
                .isEqualTo(UnitStatus.APPLIED);
        assertThat(runStatuses()).containsExactly("applied");
    }

    @Test
    void aPersonIsWaitedForWithinTheTimeout() {
        UnitRequest request = HOLD.withTimeout(Duration.ofMinutes(5)).withListener(events::add);

        UnitResult result = inGraph(unit().waitForPeople(true).cancelOnTimeout(true), request);

        assertThat(exceptionOf(result).reason()).isEqualTo(RunException.Reason.TIMED_OUT);
        assertThat(events).extracting(ProgressEvent::kind).containsOnlyOnce(ProgressEvent.Kind.NEEDS_PERSON);
        assertThat(runStatuses()).containsExactly("discarded");
    }

    @Test
    void theTimeoutStartsAfreshWhenARunIsResumed() {
        UnitResult started = unit().build().start(HOLD);
        fake.advance(Duration.ofHours(2));

        assertThat(inGraph(unit(), APPLY.resuming(started)).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void theTimeoutCutsAPauseShort() {
        try (TfeClient client = clientInRealTime()) {
            UnitResult result = inGraph(
                    WorkspaceUnit.builder(client, workspace).pollInterval(Duration.ofDays(1)),
                    APPLY.withTimeout(Duration.ofMillis(500)));

            assertThat(exceptionOf(result).reason()).isEqualTo(RunException.Reason.TIMED_OUT);
        }
    }

    @Test
    void interruptionLeavesTheRunToBeFollowedAgain() {
        Thread caller = Thread.currentThread();
        try (TfeClient client = clientInRealTime()) {
            UnitResult result = inGraph(
                    WorkspaceUnit.builder(client, workspace).pollInterval(Duration.ofDays(1)),
                    APPLY.withListener(event -> caller.interrupt()));
            assertThat(Thread.interrupted()).isTrue();

            RunException stopped = exceptionOf(result);
            assertThat(stopped.reason()).isEqualTo(RunException.Reason.INTERRUPTED);
            assertThat(inGraph(unit(), APPLY.withCheckpoint(stopped.checkpoint().orElseThrow()))
                            .succeeded())
                    .isTrue();
            assertThat(runStatuses()).containsExactly("applied");
        }
    }

    private TfeClient clientInRealTime() {
        return TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .requestsPerSecond(5_000)
                .build();
    }

    private static List<UnitResult> reconcileOnce(UnitGraph graph, UnitRequest request) {
        try (Reconciler reconciler = Reconciler.builder(
                        graph, name -> ReconcilePolicy.builder(request).build())
                .build()) {
            return reconciler.runDue().stream()
                    .map(status -> status.result().orElseThrow())
                    .toList();
        }
    }

    private static UnitResult inGraph(WorkspaceUnit.Builder unit, UnitRequest request) {
        return UnitGraph.builder()
                .add("app", unit.build())
                .build()
                .run(name -> request)
                .get("app");
    }

    private static RunException exceptionOf(UnitResult result) {
        return (RunException) result.failure().orElseThrow();
    }
}
