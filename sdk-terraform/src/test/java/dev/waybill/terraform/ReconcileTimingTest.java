package dev.waybill.terraform;

import static dev.waybill.terraform.ReconcileFixture.APPLY;
import static dev.waybill.terraform.ReconcileFixture.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.terraform.ReconcileFixture.MemoryUnit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** When one unit runs: intervals, retries, suspension, revisions and approvals. */
class ReconcileTimingTest {
    private static final Duration YEAR = Duration.ofDays(365);

    private final ReconcileFixture fixture = new ReconcileFixture();
    private final MemoryUnit app = fixture.unit("app");

    @Test
    void driftIsFoundAndRepairedAtTheInterval() {
        Reconciler reconciler = reconciler(ReconcilePolicy.builder(APPLY).interval(MINUTE));
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.PENDING);
        assertThat(fixture.run(reconciler)).containsExactly("app applied");
        assertThat(reconciler.status("app").nextAttempt())
                .contains(fixture.now().plus(MINUTE));

        assertThat(fixture.after(MINUTE.minusMillis(1), reconciler)).isEmpty();
        assertThat(fixture.after(Duration.ofMillis(1), reconciler)).containsExactly("app unchanged");
        assertThat(reconciler.status("app")).hasToString("app: ready: no changes");
        assertThat(reconciler.status("app").lastDrift()).isEmpty();

        app.state = "tampered";
        assertThat(fixture.after(YEAR, reconciler)).containsExactly("app applied");
        assertThat(reconciler.status("app").lastDrift()).contains(fixture.now());
    }

    @Test
    void aPassEndsAndReportsOutcomesThoughTimersRunOutDuringIt() {
        app.isBroken = true;
        MemoryUnit slow = fixture.unit("slow");
        slow.onRun = () -> fixture.advance(YEAR);
        UnitGraph graph = UnitGraph.builder()
                .add("app", app)
                .add("slow", slow)
                .parallelism(1)
                .build();

        List<ReconcileStatus> statuses = fixture.reconciler(
                        graph, name -> ReconcilePolicy.builder(APPLY).build())
                .build()
                .runDue();

        assertThat(statuses)
                .extracting(ReconcileStatus::phase)
                .containsExactly(ReconcilePhase.FAILED, ReconcilePhase.READY);
    }

    @Test
    void retriesBackOffToTheLongestDelayAndStartOverAfterASuccess() {
        Reconciler reconciler = reconciler(ReconcilePolicy.builder(APPLY).retryBackoff(MINUTE, Duration.ofMinutes(5)));
        app.isBroken = true;
        fixture.run(reconciler);
        assertThat(reconciler.status("app")).hasToString("app: failed: backend unreachable");

        for (int minutes : new int[] {1, 2, 4, 5, 5}) {
            assertThat(fixture.after(Duration.ofMinutes(minutes).minusSeconds(1), reconciler))
                    .isEmpty();
            assertThat(fixture.after(Duration.ofSeconds(1), reconciler)).containsExactly("app failed");
        }
        assertThat(reconciler.status("app").failures()).isEqualTo(6);

        app.isBroken = false;
        assertThat(fixture.after(YEAR, reconciler)).containsExactly("app applied");
        app.isBroken = true;
        fixture.after(YEAR, reconciler);
        assertThat(reconciler.status("app").nextAttempt())
                .contains(fixture.now().plus(MINUTE));
        assertThat(ReconcilePolicy.builder(APPLY).build().retryDelay(Integer.MAX_VALUE))
                .contains(Duration.ofMinutes(10));
    }

    @Test
    void aRetryLimitOfZeroStillAllowsOneAttemptForEachWaking() {
        ReconcilePolicy.Builder policy =
                ReconcilePolicy.builder(APPLY).maxRetries(0).watch(fixture.repository, MINUTE);
        Reconciler reconciler = reconciler(policy);
        app.isBroken = true;
        assertThat(fixture.run(reconciler)).containsExactly("app failed");
        assertThat(fixture.after(YEAR, reconciler)).isEmpty();
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.STALLED);

        fixture.repository.head = "r2";
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("app failed");
        reconciler.reconcileNow("app");
        assertThat(fixture.run(reconciler)).containsExactly("app failed");

        reconciler.update("app", policy.maxRetries(1).build());
        assertThat(fixture.run(reconciler)).containsExactly("app failed");
        assertThat(fixture.after(YEAR, reconciler)).containsExactly("app failed");
        assertThat(fixture.after(YEAR, reconciler)).isEmpty();
    }

    @Test
    void aSuspendedUnitIsNeitherRunNorWatched() {
        ReconcilePolicy.Builder policy = ReconcilePolicy.builder(APPLY).watch(fixture.repository, MINUTE);
        Reconciler reconciler = reconciler(policy.suspended(true));
        reconciler.resume("app");
        assertThat(fixture.after(YEAR, reconciler)).isEmpty();

        reconciler.suspend("app");
        reconciler.update("app", policy.suspended(false).build());
        reconciler.reconcileNow("app");
        assertThat(fixture.after(YEAR, reconciler)).isEmpty();
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.SUSPENDED);
        assertThat(fixture.repository.questions).hasValue(0);

        reconciler.resume("app");
        assertThat(fixture.run(reconciler)).containsExactly("app applied");
    }

    @Test
    void aNewRevisionWakesTheUnitAndAnUnreachableSourceShowsInItsStatus() {
        Reconciler reconciler =
                reconciler(ReconcilePolicy.builder(APPLY).noInterval().watch(fixture.repository, MINUTE));
        fixture.run(reconciler);
        assertThat(fixture.after(YEAR, reconciler)).isEmpty();

        fixture.repository.isDown = true;
        commit("r2", "v2");
        assertThat(fixture.after(MINUTE, reconciler)).isEmpty();
        assertThat(reconciler.status("app").watchProblem()).contains("no route");

        fixture.repository.isDown = false;
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("app applied");
        assertThat(reconciler.status("app").revision()).contains("r2");
        assertThat(reconciler.status("app").watchProblem()).isEmpty();
        assertThat(reconciler.status("app").lastDrift()).isEmpty();
    }

    @Test
    void callsDuringAnAttemptCauseExactlyOneMore() {
        Reconciler reconciler = reconciler(ReconcilePolicy.builder(APPLY));
        app.onRun = () -> {
            app.onRun = () -> {};
            app.configuration = "v2";
            reconciler.reconcileNow("app");
            reconciler.reconcileNow("app");
        };

        assertThat(fixture.run(reconciler)).containsExactly("app applied", "app applied");
        assertThat(app.state).isEqualTo("v2");
    }

    @Test
    void aNewerCommitReplacesAHeldPlan() {
        Reconciler reconciler = manual();
        String old = pendingPlan(reconciler);

        commit("r2", "v2");
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("app awaiting-approval");

        assertThatThrownBy(() -> reconciler.approve("app", old))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("review " + pendingPlan(reconciler));
        reconciler.approve("app", pendingPlan(reconciler));
        assertThat(fixture.run(reconciler)).containsExactly("app applied");
        assertThat(app.state).isEqualTo("v2");
    }

    @Test
    void anApprovalDoesNotCoverAPlanThatChangedAfterIt() {
        Reconciler reconciler = manual();
        reconciler.approve("app", pendingPlan(reconciler));
        commit("r2", "v2");

        assertThat(fixture.run(reconciler)).containsExactly("app awaiting-approval");
    }

    @Test
    void anApprovalOutlivesACommitThatChangesNothingAndAFailure() {
        Reconciler reconciler = manual();
        reconciler.approve("app", pendingPlan(reconciler));
        commit("r2", app.configuration);
        app.isBroken = true;
        fixture.run(reconciler);
        app.isBroken = false;

        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("app applied");
    }

    @Test
    void driftUnderManualApprovalIsAnOrdinaryPlanThatNeedsApprovingEachTime() {
        Reconciler reconciler = manual();
        for (int round = 0; round < 3; round++) {
            reconciler.approve("app", pendingPlan(reconciler));
            assertThat(fixture.run(reconciler)).containsExactly("app applied");

            app.state = "tampered";
            assertThat(fixture.after(YEAR, reconciler)).containsExactly("app awaiting-approval");
        }
    }

    @Test
    void anApprovalNeverOverrulesARejection() {
        AtomicBoolean frozen = new AtomicBoolean();
        Approval approval = plan -> frozen.get() ? Decision.reject("change freeze") : Decision.hold("review");
        Reconciler reconciler = reconciler(ReconcilePolicy.builder(UnitRequest.apply(approval)));
        fixture.run(reconciler);
        reconciler.approve("app", pendingPlan(reconciler));
        frozen.set(true);

        assertThat(fixture.run(reconciler)).containsExactly("app rejected");
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.REJECTED);
    }

    @Test
    void aPlanHeldOnAServerIsFollowedFromItsCheckpoint() {
        List<Optional<String>> checkpoints = new ArrayList<>();
        Unit remote = new Unit() {
            @Override
            public UnitResult run(UnitRequest request) {
                checkpoints.add(request.checkpoint());
                return checkpoints.size() == 1
                        ? UnitResult.builder(UnitStatus.AWAITING_APPROVAL)
                                .checkpoint("run-2")
                                .retryAfter(MINUTE)
                                .build()
                        : UnitResult.builder(UnitStatus.APPLIED).build();
            }

            @Override
            public Outputs outputs() {
                return Outputs.empty();
            }
        };
        ReconcilePolicy policy = ReconcilePolicy.builder(APPLY.withCheckpoint("run-1"))
                .interval(YEAR)
                .build();
        Reconciler reconciler = fixture.reconciler(
                        UnitGraph.builder().add("remote", remote).build(), name -> policy)
                .build();

        fixture.run(reconciler);
        fixture.after(MINUTE, reconciler);
        fixture.after(YEAR, reconciler);

        assertThat(checkpoints).containsExactly(Optional.of("run-1"), Optional.of("run-2"), Optional.empty());
    }

    @Test
    void badSettingsAreRefusedByName() {
        ReconcilePolicy.Builder policy = ReconcilePolicy.builder(APPLY);

        assertThatThrownBy(() -> policy.interval(Duration.ZERO)).hasMessageContaining("interval");
        assertThatThrownBy(() -> policy.retryBackoff(YEAR, MINUTE)).hasMessageContaining("must not exceed");
        assertThatThrownBy(() -> policy.destroyOnDeletion(APPLY)).hasMessageContaining("UnitRequest.destroy");
        assertThatThrownBy(() -> reconciler(policy).reconcileNow("ap")).hasMessageContaining("its units are [app]");
    }

    private Reconciler manual() {
        Reconciler reconciler = reconciler(
                ReconcilePolicy.builder(UnitRequest.apply(Approval.manual())).watch(fixture.repository, MINUTE));
        assertThat(fixture.run(reconciler)).containsExactly("app awaiting-approval");
        return reconciler;
    }

    private Reconciler reconciler(ReconcilePolicy.Builder policy) {
        return fixture.reconciler(UnitGraph.builder().add("app", app).build(), name -> policy.build())
                .build();
    }

    private void commit(String revision, String configuration) {
        app.configuration = configuration;
        fixture.repository.head = revision;
    }

    private static String pendingPlan(Reconciler reconciler) {
        return reconciler.status("app").pendingPlanId().orElseThrow();
    }
}
