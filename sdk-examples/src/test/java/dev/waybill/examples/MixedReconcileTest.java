package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.Dependency;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.ReconcileStatus;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.GitRemote;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WorkspaceUnit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One loop over both engines, each running real Terraform: a local unit from Git feeds a workspace. */
class MixedReconcileTest {
    private static final Duration WATCH = Duration.ofMinutes(1);
    private static final String APP = """
            variable "cidr" {}
            resource "terraform_data" "app" { input = var.cidr }
            output "runs_in" { value = terraform_data.app.output }
            """;

    @RegisterExtension
    final GitRemote git = GitRemote.create();

    @TempDir
    Path directory;

    private final Map<String, Outputs> sunk = new ConcurrentHashMap<>();
    private final List<String> deleted = new CopyOnWriteArrayList<>();

    @Test
    void aCommitFlowsThroughALocalUnitToAWorkspaceAndDeletionGoesBack() {
        Path terraform = Needs.program("terraform");
        commitNetwork("10.1.0.0/16");
        Source repository = GitSource.builder(git.httpUrl()).build();
        try (FakeTfe fake = FakeTfe.builder().terraform(terraform).start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build();
                CliEngine engine = CliEngine.builder(directory.resolve("work"))
                        .binary(terraform.toString())
                        .build()) {
            Unit network = engine.unit("network", repository)
                    .backend(Backend.local(directory.resolve("network.tfstate")))
                    .build();
            Unit app = WorkspaceUnit.builder(tfe, fake.createWorkspace("app"))
                    .source(Source.of(FileSet.builder().add("main.tf", APP).build()))
                    .pollInterval(Duration.ofMillis(100))
                    .build();
            try (Reconciler reconciler = reconciler(network, app, repository, fake)) {
                ReconcileStatus held = settle(reconciler, ReconcilePhase.AWAITING_APPROVAL);

                fake.inject(Fault.status(403).times(100));
                fake.advance(WATCH);
                settle(reconciler, ReconcilePhase.FAILED);
                fake.clearFaults();
                fake.advance(WATCH);
                assertThat(settle(reconciler, ReconcilePhase.AWAITING_APPROVAL)
                                .result()
                                .flatMap(UnitResult::runId))
                        .isEqualTo(held.result().flatMap(UnitResult::runId));

                commitNetwork("10.2.0.0/16");
                fake.advance(WATCH);
                ReconcileStatus replaced = settle(reconciler, ReconcilePhase.AWAITING_APPROVAL);
                assertThat(reconciler.status("network").revision()).isEqualTo(git.head());
                assertThat(replaced.pendingPlanId()).isNotEqualTo(held.pendingPlanId());
                assertThat(runStatus(fake, held)).isEqualTo("discarded");

                reconciler.approve("app", replaced.pendingPlanId().orElseThrow());
                settle(reconciler, ReconcilePhase.READY);
                assertThat(runStatus(fake, replaced)).isEqualTo("applied");
                assertThat(sunk.get("app").get("runs_in").text()).isEqualTo("10.2.0.0/16");

                commitNetwork("10.3.0.0/16");
                fake.advance(WATCH);
                ReconcileStatus abandoned = settle(reconciler, ReconcilePhase.AWAITING_APPROVAL);
                reconciler.deleteAll();
                settle(reconciler, ReconcilePhase.DELETED);

                assertThat(runStatus(fake, abandoned)).isEqualTo("discarded");
                assertThat(deleted).containsExactly("app", "network");
                assertThat(List.of(network.outputs(), app.outputs())).containsOnly(Outputs.empty());
            }
        }
    }

    private Reconciler reconciler(Unit network, Unit app, Source repository, FakeTfe fake) {
        UnitGraph graph = UnitGraph.builder()
                .add("network", network)
                .add("app", app, Dependency.on("network").passing("cidr"))
                .build();
        ReconcilePolicy automatic = ReconcilePolicy.builder(UnitRequest.apply(Approval.automatic()))
                .noInterval()
                .destroyOnDeletion(UnitRequest.destroy(Approval.automatic()))
                .build();
        Map<String, ReconcilePolicy> policies = Map.of(
                "network", automatic.toBuilder().watch(repository, WATCH).build(),
                "app",
                        automatic.toBuilder()
                                .request(UnitRequest.apply(Approval.manual()))
                                .build());
        return Reconciler.builder(graph, policies::get)
                .clock(fake.clock())
                .sink(sunk::put)
                .listener(status -> {
                    if (status.phase().equals(ReconcilePhase.DELETED)) {
                        deleted.add(status.unit());
                    }
                })
                .build();
    }

    private static ReconcileStatus settle(Reconciler reconciler, ReconcilePhase expected) {
        List<ReconcileStatus> statuses = reconciler.runDue();
        assertThat(statuses.get(1).phase()).as(statuses.toString()).isEqualTo(expected);
        return statuses.get(1);
    }

    private static String runStatus(FakeTfe fake, ReconcileStatus status) {
        return fake.read("/runs/" + status.result().orElseThrow().runId().orElseThrow())
                .get("data.attributes.status")
                .asString();
    }

    private void commitNetwork(String cidr) {
        git.commit("Use " + cidr, "main.tf", """
                resource "terraform_data" "network" { input = "%s" }
                output "cidr" { value = terraform_data.network.output }
                """.formatted(cidr));
    }
}
