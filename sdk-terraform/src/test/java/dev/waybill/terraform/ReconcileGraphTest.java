package dev.waybill.terraform;

import static dev.waybill.terraform.ReconcileFixture.APPLY;
import static dev.waybill.terraform.ReconcileFixture.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.ReconcileFixture.MemoryUnit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** How units affect one another: order, outputs and changes to the graph. */
class ReconcileGraphTest {
    private static final ReconcilePolicy QUIET =
            ReconcilePolicy.builder(APPLY).noInterval().build();

    private final ReconcileFixture fixture = new ReconcileFixture();
    private final MemoryUnit network = fixture.unit("network");
    private final MemoryUnit app = fixture.unit("app");
    private final UnitGraph graph = graph(Dependency.on("network").passing("id"));

    @Test
    void dependantsWakeOnlyWhenOutputsChange() {
        Reconciler reconciler = fixture.reconciler(graph, name -> QUIET).build();
        assertThat(fixture.run(reconciler)).containsExactly("network applied", "app applied");

        reconciler.reconcileNow("network");
        assertThat(fixture.run(reconciler)).containsExactly("network unchanged");

        network.configuration = "v2";
        reconciler.reconcileNow("network");
        assertThat(fixture.run(reconciler)).containsExactly("network applied", "app applied");
        assertThat(app.state).isEqualTo("v1+v2");
        assertThat(reconciler.statuses().toString()).doesNotContain("hunter2");
    }

    @Test
    void aDependantThatReadsTheSinkWakesAfterTheSinkIsWritten() {
        List<String> seen = new ArrayList<>();
        app.onRun = () -> seen.add(fixture.sunk.get("network").get("id").text());
        Reconciler reconciler = fixture.reconciler(graph(Dependency.on("network")), name -> QUIET)
                .build();
        fixture.run(reconciler);

        network.configuration = "v2";
        reconciler.reconcileNow("network");
        fixture.run(reconciler);

        assertThat(seen).containsExactly("v1", "v2");
    }

    @Test
    void aFailedDependencyOrSinkHoldsDependantsBack() {
        Reconciler reconciler = fixture.reconciler(graph, name -> QUIET).build();
        network.isBroken = true;
        assertThat(fixture.run(reconciler)).containsExactly("network failed");
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.WAITING);
        assertThat(reconciler.status("app").message()).contains("network", "is failed");

        network.isBroken = false;
        fixture.sinkIsDown = true;
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("network applied");
        assertThat(reconciler.status("network").message()).contains("output sink", "vault sealed");

        fixture.sinkIsDown = false;
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("network unchanged", "app applied");
    }

    @Test
    void aRetryRepeatsAWriteOfUnchangedOutputsThatFailed() {
        Reconciler reconciler = fixture.reconciler(graph, name -> QUIET).build();
        fixture.run(reconciler);
        fixture.sunk.clear();
        fixture.sinkIsDown = true;
        reconciler.reconcileNow("network");
        fixture.run(reconciler);

        fixture.sinkIsDown = false;
        fixture.after(MINUTE, reconciler);

        assertThat(fixture.sunk).containsOnlyKeys("network");
    }

    @Test
    void theLastOutputsOutliveAChangedSpecificationAHeldPlanAndAFailure() {
        Reconciler reconciler = fixture.reconciler(graph, name -> QUIET).build();
        fixture.run(reconciler);
        Outputs before = network.outputs();

        network.configuration = "v2";
        reconciler.update(
                graph,
                name -> QUIET.toBuilder()
                        .request(UnitRequest.apply(Approval.manual()))
                        .build());
        assertThat(fixture.run(reconciler)).containsExactly("network awaiting-approval");
        network.isBroken = true;
        reconciler.reconcileNow("network");
        assertThat(fixture.run(reconciler)).containsExactly("network failed");

        assertThat(fixture.sunk.get("network")).isEqualTo(before);
        assertThat(reconciler.status("network").outputs()).contains(before);
    }

    @Test
    void aDependantNeverReachesARevisionBeforeItsDependency() {
        ReconcilePolicy watching =
                QUIET.toBuilder().watch(fixture.repository, Duration.ofDays(1)).build();
        Reconciler reconciler = fixture.reconciler(graph, name -> watching).build();
        fixture.run(reconciler);

        fixture.repository.head = "r2";
        reconciler.reconcileNow("app");

        assertThat(fixture.run(reconciler)).containsExactly("network unchanged", "app unchanged");
    }

    @Test
    void unitsThatShareASourceShareItsQuestion() {
        ReconcilePolicy watching =
                QUIET.toBuilder().watch(fixture.repository, MINUTE).build();
        Reconciler reconciler = fixture.reconciler(graph, name -> watching).build();
        fixture.run(reconciler);
        fixture.repository.questions.set(0);

        fixture.after(MINUTE, reconciler);

        assertThat(fixture.repository.questions).hasValue(1);
    }

    @Test
    void routineChecksThatAreDueTogetherKeepTheOrder() {
        Reconciler reconciler = fixture.reconciler(
                        graph,
                        name -> ReconcilePolicy.builder(APPLY).interval(MINUTE).build())
                .build();
        fixture.run(reconciler);
        network.configuration = "v2";

        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("network applied", "app applied");
    }

    @Test
    void planOnlyUnitsUseCurrentOutputsAndWaitForMissingOnes() {
        Reconciler reconciler = fixture.reconciler(
                        graph,
                        name -> ReconcilePolicy.builder(UnitRequest.plan())
                                .interval(MINUTE)
                                .build())
                .build();
        assertThat(fixture.run(reconciler)).containsExactly("network planned");
        assertThat(reconciler.status("app").message()).contains("needs output", "until its plan is applied");

        network.state = "old";
        assertThat(fixture.after(MINUTE, reconciler)).containsExactly("network planned", "app planned");
        assertThat(app.lastRequest.inputs().reveal("id").asString()).isEqualTo("old");
        assertThat(reconciler.status("app").phase()).isEqualTo(ReconcilePhase.PLANNED);
    }

    @Test
    void anOutputThatNeverComesFailsTheDependantByName() {
        Reconciler reconciler = fixture.reconciler(
                        graph(Dependency.on("network").passing("vpc")), name -> QUIET)
                .build();

        assertThat(fixture.run(reconciler)).containsExactly("network applied");
        assertThat(reconciler.status("app").toString()).contains("failed", "vpc");
    }

    @Test
    void aNewGraphWakesOnlyWhatItChanges() {
        Reconciler reconciler = fixture.reconciler(graph(Dependency.on("network")), name -> QUIET)
                .build();
        fixture.run(reconciler);

        reconciler.update(graph, name -> QUIET);
        assertThat(fixture.run(reconciler)).containsExactly("app applied");

        reconciler.update(
                UnitGraph.builder()
                        .add("network", network)
                        .add("cache", fixture.unit("cache"))
                        .build(),
                name -> QUIET);
        assertThat(fixture.run(reconciler)).containsExactly("cache applied");
        assertThat(app.state).isEqualTo("v1+v1");
    }

    @Test
    void anySequenceOfEventsEndsWithEveryUnitOnItsDependenciesLatestOutputs() {
        Random random = new Random(6);
        for (int round = 0; round < 20; round++) {
            List<MemoryUnit> units = new ArrayList<>();
            int[] parents = new int[8];
            UnitGraph.Builder builder = UnitGraph.builder().parallelism(1 + random.nextInt(4));
            for (int index = 0; index < parents.length; index++) {
                units.add(fixture.unit("u" + index));
                parents[index] = index == 0 ? -1 : random.nextInt(index);
                builder.add(
                        "u" + index,
                        units.get(index),
                        index == 0
                                ? List.of()
                                : List.of(Dependency.on("u" + parents[index]).passing("id")));
            }
            Reconciler reconciler =
                    fixture.reconciler(builder.build(), name -> QUIET).build();
            for (int step = 0; step < 40; step++) {
                int index = random.nextInt(units.size());
                switch (random.nextInt(5)) {
                    case 0 -> units.get(index).isBroken = random.nextBoolean();
                    case 1 -> fixture.sinkIsDown = random.nextBoolean();
                    case 2 -> fixture.after(MINUTE, reconciler);
                    default -> {
                        units.get(index).configuration = "v" + step;
                        reconciler.reconcileNow("u" + index);
                    }
                }
            }
            fixture.sinkIsDown = false;
            units.forEach(unit -> unit.isBroken = false);
            fixture.after(Duration.ofHours(1), reconciler);

            for (int index = 0; index < units.size(); index++) {
                MemoryUnit unit = units.get(index);
                assertThat(unit.state)
                        .isEqualTo(unit.configuration + (index == 0 ? "" : "+" + units.get(parents[index]).state));
                assertThat(fixture.sunk.get("u" + index)).isEqualTo(unit.outputs());
            }
        }
    }

    private UnitGraph graph(Dependency edge) {
        return UnitGraph.builder().add("app", app, edge).add("network", network).build();
    }
}
