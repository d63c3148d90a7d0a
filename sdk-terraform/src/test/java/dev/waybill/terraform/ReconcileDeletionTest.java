package dev.waybill.terraform;

import static dev.waybill.terraform.ReconcileFixture.APPLY;
import static dev.waybill.terraform.ReconcileFixture.DESTROY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.ReconcileFixture.MemoryUnit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconcileDeletionTest {
    private static final ReconcilePolicy DESTROYING =
            ReconcilePolicy.builder(APPLY).destroyOnDeletion(DESTROY).build();

    private final ReconcileFixture fixture = new ReconcileFixture();
    private final MemoryUnit network = fixture.unit("network");
    private final MemoryUnit cluster = fixture.unit("cluster");
    private final MemoryUnit app = fixture.unit("app");
    private final UnitGraph graph = UnitGraph.builder()
            .add("network", network)
            .add("cluster", cluster, Dependency.on("network").passing("id"))
            .add("app", app, Dependency.on("cluster").passing("id"))
            .build();

    @Test
    void destroysInReverseWithTheInputsThatWereAppliedEvenAfterARestart() {
        applied(DESTROYING).close();
        fixture.sunk.clear();
        List<String> sunkBeforeApp = new ArrayList<>();
        app.onRun = () -> sunkBeforeApp.addAll(fixture.sunk.keySet());
        Reconciler restarted = fixture.reconciler(graph, name -> DESTROYING).build();

        restarted.deleteAll();

        assertThat(fixture.run(restarted)).containsExactly("app destroyed", "cluster destroyed", "network destroyed");
        assertThat(app.lastRequest.inputs().reveal("id").asString()).isEqualTo("v1+v1");
        assertThat(sunkBeforeApp).containsExactlyInAnyOrder("network", "cluster");
        assertThat(fixture.sunk).isEmpty();
        assertThat(restarted.status("app")).hasToString("app: deleted: resources destroyed");

        restarted.reconcileNow("app");
        restarted.update(graph, name -> DESTROYING.toBuilder().build());
        assertThat(fixture.after(Duration.ofDays(1), restarted)).isEmpty();
    }

    @Test
    void nothingIsDestroyedUnlessThePolicySaysSo() {
        Reconciler reconciler = applied(ReconcilePolicy.builder(APPLY).build());

        reconciler.deleteAll();

        assertThat(fixture.run(reconciler)).isEmpty();
        assertThat(reconciler.statuses()).extracting(ReconcileStatus::message).containsOnly("resources retained");
    }

    @Test
    void aDeletionWaitsForDependantsThatExistNowAndDoesNotCascade() {
        Reconciler reconciler = applied(DESTROYING);
        reconciler.delete("cluster");
        assertThat(fixture.after(Duration.ofDays(1), reconciler))
                .containsExactlyInAnyOrder("network unchanged", "app unchanged");
        assertThat(reconciler.status("cluster").toString())
                .contains("deleting, waiting", "app", "must be deleted first");

        reconciler.update(
                UnitGraph.builder()
                        .add("network", network)
                        .add("cluster", cluster, Dependency.on("network").passing("id"))
                        .build(),
                name -> DESTROYING);

        assertThat(fixture.run(reconciler)).containsExactly("cluster destroyed");
    }

    @Test
    void aDestroyThatCannotWorkSaysWhyAndRetainingEndsIt() {
        Reconciler reconciler = applied(DESTROYING);
        app.isBroken = true;
        reconciler.deleteAll();
        for (int day = 0; day < 10; day++) {
            assertThat(fixture.after(Duration.ofDays(1), reconciler)).containsExactly("app failed");
        }
        assertThat(reconciler.status("app").message()).contains("backend unreachable", "retainOnDeletion");
        assertThat(reconciler.status("app").isDeleting()).isTrue();

        reconciler.update("app", DESTROYING.toBuilder().retainOnDeletion().build());

        assertThat(fixture.run(reconciler)).containsExactly("cluster destroyed", "network destroyed");
    }

    @Test
    void nothingIsDestroyedBeneathResourcesThatWereRetained() {
        Reconciler reconciler = applied(DESTROYING);
        reconciler.update("app", DESTROYING.toBuilder().retainOnDeletion().build());

        reconciler.deleteAll();

        assertThat(fixture.run(reconciler)).isEmpty();
        assertThat(reconciler.status("app")).hasToString("app: deleted: resources retained");
        assertThat(reconciler.status("cluster").toString())
                .contains("deleting, waiting", "'app' has kept its resources", "retainOnDeletion", "out of the graph");

        reconciler.update(
                UnitGraph.builder()
                        .add("network", network)
                        .add("cluster", cluster, Dependency.on("network").passing("id"))
                        .build(),
                name -> DESTROYING);

        assertThat(fixture.run(reconciler)).containsExactly("cluster destroyed", "network destroyed");
    }

    @Test
    void aDependantThatWasDestroyedBeforeItsDeletionRetainsNothing() {
        Reconciler reconciler = applied(DESTROYING);
        reconciler.update("app", ReconcilePolicy.builder(DESTROY).build());
        assertThat(fixture.run(reconciler)).containsExactly("app destroyed");

        reconciler.deleteAll();

        assertThat(fixture.run(reconciler)).containsExactly("cluster destroyed", "network destroyed");
    }

    @Test
    void aDestroyCanNeedApprovalAndSuspensionHoldsIt() {
        Reconciler reconciler = applied(DESTROYING.toBuilder()
                .destroyOnDeletion(UnitRequest.destroy(Approval.manual()))
                .build());
        reconciler.deleteAll();
        assertThat(fixture.run(reconciler)).containsExactly("app awaiting-approval");

        reconciler.suspend("app");
        reconciler.approve("app", reconciler.status("app").pendingPlanId().orElseThrow());
        assertThat(fixture.run(reconciler)).isEmpty();

        reconciler.resume("app");
        assertThat(fixture.run(reconciler)).containsExactly("app destroyed", "cluster awaiting-approval");
    }

    @Test
    void aDeletionDuringAnApplyFollowsIt() {
        Reconciler reconciler = fixture.reconciler(graph, name -> DESTROYING).build();
        network.onRun = reconciler::deleteAll;
        // The app's deletion starts at once, beside the apply.
        app.onRun = () -> {
            while (fixture.log.isEmpty()) {
                Thread.onSpinWait();
            }
        };

        assertThat(fixture.run(reconciler))
                .containsExactly("network applied", "app unchanged", "cluster unchanged", "network destroyed");
    }

    @Test
    void standingRequestsToDestroyAlsoGoInReverse() {
        Reconciler reconciler = applied(DESTROYING);

        reconciler.update(graph, name -> ReconcilePolicy.builder(DESTROY).build());

        assertThat(fixture.run(reconciler)).containsExactly("app destroyed", "cluster destroyed", "network destroyed");
    }

    private Reconciler applied(ReconcilePolicy policy) {
        Reconciler reconciler = fixture.reconciler(graph, name -> policy).build();
        assertThat(fixture.run(reconciler)).containsExactly("network applied", "cluster applied", "app applied");
        return reconciler;
    }
}
