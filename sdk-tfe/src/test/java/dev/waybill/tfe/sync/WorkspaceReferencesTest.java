package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static dev.waybill.tfe.sync.WorkspaceScene.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.tfe.teams.WorkspaceAccess;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How names become ids, and what an unchanged workspace costs. */
class WorkspaceReferencesTest {
    private static final String ACCESS = "/team-workspaces?filter[workspace][id]={}";

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void anUnchangedTypicalWorkspaceCostsFourRequestsFromABuilder() {
        WorkspaceSpec spec = app().project(Ref.byName("apps"))
                .tags(List.of("a", "b"))
                .terraformVariables(IntStream.range(0, 5)
                        .mapToObj(i -> VariableSpec.of("v" + i, "x"))
                        .toList())
                .environmentVariables(IntStream.range(0, 5)
                        .mapToObj(i -> VariableSpec.sensitive("v" + i, Secret.of("x")))
                        .toList())
                .teamAccess(List.of(write("devs"), write("ops")))
                .runTriggers(List.of(Ref.byName("network"), Ref.byName("dns")))
                .autoApply(true)
                .build();
        assertThat(costWhenUnchanged(spec)).hasSize(4);
    }

    @Test
    void anUnchangedTypicalWorkspaceCostsSixRequestsFromAManifest() {
        Value manifest = manifest("""
                        applyMethod: auto
                        project: {name: apps}
                        tags: [a, b]
                        teamAccess: [{team: {name: devs}, access: write}, {team: {name: ops}, access: admin}]
                        runTriggers: [{name: network}, {name: dns}]
                        """)
                .with(
                        "spec.terraformVariables",
                        IntStream.range(0, 10)
                                .mapToObj(i -> Map.of("name", "v" + i, "value", "x", "sensitive", i < 5))
                                .toList());
        assertThat(costWhenUnchanged(WorkspaceSpec.fromManifest(manifest))).hasSize(6);
    }

    @Test
    void theDefaultProjectCostsNothingEither() {
        assertThat(costWhenUnchanged(WorkspaceSpec.fromManifest(manifest("applyMethod: auto"))))
                .hasSize(6);
    }

    /** With a finished run, and from a new instance whose cache is empty. */
    private List<RecordedRequest> costWhenUnchanged(WorkspaceSpec spec) {
        scene.create("projects", "apps");
        List.of("devs", "ops").forEach(team -> scene.create("teams", team));
        List.of("network", "dns").forEach(scene.fake::createWorkspace);
        scene.step(spec);
        scene.fake.uploadConfiguration(
                scene.id(), FileSet.builder().add("main.tf", "").build());
        scene.personRuns();
        SyncState before = scene.store.load();
        List<RecordedRequest> requests = scene.requestsDuring(
                () -> TfeSync.of(scene.tfe).plan(spec, scene.store).apply());
        assertThat(scene.store.load()).isSameAs(before);
        assertThat(requests).allMatch(request -> request.method().equals("GET"));
        return requests;
    }

    @Test
    void aNameIsLookedUpOnceForAllWorkspaces() {
        scene.create("teams", "devs");
        for (String name : List.of("a", "b", "c")) {
            scene.sync
                    .plan(
                            WorkspaceSpec.builder("acme", name)
                                    .teamAccess(List.of(write("devs")))
                                    .build(),
                            SyncStore.inMemory())
                    .apply();
        }
        assertThat(scene.fake.requests("GET", "/organizations/acme/teams")).hasSize(1);
    }

    @Test
    void aNameIsFoundPastTheFirstPageAndAmongNearMisses() {
        IntStream.range(0, 120).forEach(i -> scene.create("teams", "a-devs-" + i));
        String devs = scene.create("teams", "devs");
        scene.sync(app().teamAccess(List.of(write("devs"))));
        assertThat(scene.list(ACCESS).get(0).get("relationships.team.data.id").asString())
                .isEqualTo(devs);
    }

    @Test
    void aTeamThatWasDeletedAndMadeAgainIsFoundAfterOneFailure() {
        String old = scene.create("teams", "devs");
        WorkspaceSpec.Builder spec = app().teamAccess(List.of(write("devs")));
        scene.sync(spec);
        scene.tfe.api().delete("/teams/{}", old).send();
        String successor = scene.create("teams", "devs");

        assertThatThrownBy(() -> scene.sync(spec)).isInstanceOf(WaybillException.class);
        scene.sync(spec);

        assertThat(scene.list(ACCESS).get(0).get("relationships.team.data.id").asString())
                .isEqualTo(successor);
    }

    @Test
    void everyMissingNameIsReportedBeforeAnythingIsWritten() {
        WorkspaceSpec.Builder spec = app().project(Ref.byName("aps")).teamAccess(List.of(write("dves")));
        assertThat(scene.writesDuring(() -> assertThatThrownBy(() -> scene.sync(spec))
                        .isInstanceOf(MissingReferenceException.class)
                        .hasMessageContainingAll("project 'aps'", "team 'dves'")))
                .isEmpty();
    }

    @Test
    void twoNewWorkspacesMayNameEachOther() {
        WorkspaceSpec.Builder spec = app().runTriggers(List.of(Ref.byName("network")));
        SyncResult first = scene.sync(spec);
        assertThat(first.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(first.message()).contains("workspace 'network' does not exist");

        WorkspaceSpec network = WorkspaceSpec.builder("acme", "network")
                .shareStateWith(List.of(Ref.byName("app")))
                .build();
        assertThat(scene.sync.plan(network, SyncStore.inMemory()).apply().status())
                .isEqualTo(SyncStatus.DONE);
        assertThat(scene.sync(spec).changes()).singleElement().hasToString("+ run trigger from network");
    }

    @Test
    void aMistypedWorkspaceNameDeletesNoTrigger() {
        scene.fake.createWorkspace("network");
        scene.sync(app().runTriggers(List.of(Ref.byName("network"))));
        assertThat(scene.writesDuring(() -> scene.sync(app().runTriggers(List.of(Ref.byName("netwrok"))))))
                .isEmpty();
    }

    private static WorkspaceAccessSpec write(String team) {
        return WorkspaceAccessSpec.of(Ref.byName(team), WorkspaceAccess.WRITE);
    }
}
