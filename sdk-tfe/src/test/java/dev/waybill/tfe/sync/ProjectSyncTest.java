package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static dev.waybill.tfe.sync.KindFixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.TransportException;
import dev.waybill.tfe.projects.ProjectOptions;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.ProjectSettingsPermission;
import dev.waybill.tfe.teams.RunsPermission;
import dev.waybill.tfe.teams.TeamProjectAccess;
import dev.waybill.tfe.teams.TeamProjectAccessOptions;
import dev.waybill.tfe.teams.VariablesPermission;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProjectSyncTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private final String developers = world.team("developers");
    private final String auditors = world.team("auditors");

    private static ProjectSpec.Builder payments() {
        return ProjectSpec.builder(ORG, "Payments");
    }

    private String projectId() {
        return world.store.load().id().orElseThrow();
    }

    private Map<String, TeamProjectAccess> access() {
        Map<String, TeamProjectAccess> byTeam = new HashMap<>();
        world.tfe
                .teamProjectAccess()
                .list(projectId())
                .forEach(grant -> byTeam.put(grant.team().id().orElseThrow(), grant));
        return byTeam;
    }

    private void grantAuditors() {
        world.tfe.teamProjectAccess().add(projectId(), auditors, TeamProjectAccessOptions.of(ProjectAccess.READ));
    }

    @Test
    void createsTheProjectWithItsAccessAndThenCostsTwoReads() {
        ProjectSpec spec = payments()
                .teamAccess(Ref.byName("developers"), ProjectAccess.MAINTAIN)
                .build();

        SyncResult result = world.sync(spec);

        assertThat(result.details().get("name").asString()).isEqualTo("Payments");
        assertThat(access().get(developers).access()).isEqualTo(ProjectAccess.MAINTAIN);
        assertThat(world.writesOf(() -> world.sync(spec))).isEmpty();
        assertThat(world.fake.requests()).hasSize(2);
    }

    @Test
    void aPlanWritesNothing() {
        ProjectSpec spec =
                payments().teamAccess(Ref.byId(developers), ProjectAccess.READ).build();

        assertThat(world.writesOf(() -> assertThat(
                                TfeSync.of(world.tfe).plan(spec, world.store).toString())
                        .contains("+ project Payments", "+ team access " + developers)))
                .isEmpty();
        assertThat(world.store.load()).isEqualTo(SyncState.empty());
    }

    @Test
    void aNewNameRenames() {
        world.sync(payments().build());
        String id = projectId();

        world.sync(ProjectSpec.builder(ORG, "Billing").build());

        assertThat(world.tfe.projects().read(id).name()).isEqualTo("Billing");
    }

    @Test
    void aBuilderWithdrawsOnlyWhatItGranted() {
        world.sync(
                payments().teamAccess(Ref.byId(developers), ProjectAccess.WRITE).build());
        grantAuditors();

        world.sync(payments().build());

        assertThat(access()).containsOnlyKeys(auditors);
    }

    @Test
    void aManifestWithdrawsWhateverItDoesNotList() {
        ProjectSpec spec = ProjectSpec.fromManifest(manifest("Project", "name: Payments"));
        world.sync(spec);
        grantAuditors();

        world.sync(spec);

        assertThat(access()).isEmpty();
    }

    @Test
    void customAccessFromAManifestIsPutBackWithItsDefaults() {
        ProjectSpec spec = ProjectSpec.fromManifest(manifest("Project", """
                name: Payments
                teamAccess: [{team: {name: developers}, access: custom, custom: {runs: plan, lockWorkspace: true}}]
                """));
        world.sync(spec);
        world.tfe
                .teamProjectAccess()
                .update(access().get(developers).id(), TeamProjectAccessOptions.of(ProjectAccess.ADMIN));

        world.sync(spec);

        TeamProjectAccess grant = access().get(developers);
        assertThat(grant.runs()).contains(RunsPermission.PLAN);
        assertThat(grant.workspaceLocking()).isTrue();
        assertThat(grant.deleteWorkspaces()).isFalse();
        assertThat(grant.projectSettings()).contains(ProjectSettingsPermission.READ);
    }

    @Test
    void customAccessFromABuilderSettles() {
        TeamProjectAccessOptions custom = TeamProjectAccessOptions.builder()
                .access(ProjectAccess.CUSTOM)
                .variables(VariablesPermission.WRITE)
                .build();
        ProjectSpec spec = payments().teamAccess(Ref.byId(developers), custom).build();

        world.sync(spec);

        assertThat(access().get(developers).variables()).contains(VariablesPermission.WRITE);
        assertThat(world.writesOf(() -> world.sync(spec))).isEmpty();
    }

    @Test
    void aTakenNameIsAConflictUnlessAdopted() {
        String existing = world.tfe
                .projects()
                .create(ORG, ProjectOptions.builder().name("payments").build())
                .id();

        assertThatThrownBy(() -> world.sync(payments().build())).isInstanceOf(SyncConflictException.class);
        world.sync(payments().adopt(true).build());

        assertThat(projectId()).isEqualTo(existing);
    }

    @Test
    void aLostReplyToTheCreationMakesNoSecondProject() {
        world.fake.inject(Fault.dropReply().on("POST", "/organizations/acme/projects"));
        assertThatThrownBy(() -> world.sync(payments().build())).isInstanceOf(TransportException.class);

        assertThat(world.writesOf(() -> world.sync(payments().build()))).isEmpty();
        assertThat(world.tfe.projects().read(projectId()).name()).isEqualTo("Payments");
    }

    @Test
    void oneTeamByNameAndByIdIsRefusedBeforeAnyWrite() {
        ProjectSpec spec = payments()
                .teamAccess(Ref.byName("developers"), ProjectAccess.READ)
                .teamAccess(Ref.byId(developers), ProjectAccess.ADMIN)
                .build();

        assertThat(world.writesOf(
                        () -> assertThatThrownBy(() -> world.sync(spec)).hasMessageContaining("one team twice")))
                .isEmpty();
    }

    @Test
    void deletionRetainsByDefault() {
        world.sync(payments().build());

        assertThat(world.writesOf(() -> world.delete(payments().build()))).isEmpty();
    }

    @Test
    void softDeletionWaitsUntilTheProjectIsEmpty() {
        ProjectSpec spec = payments().deletionPolicy(DeletionPolicy.SOFT).build();
        world.sync(spec);
        String id = projectId();
        String workspace = world.tfe
                .workspaces()
                .create(
                        ORG,
                        WorkspaceOptions.builder().name("api").projectId(id).build())
                .id();

        assertThat(world.delete(spec).status()).isEqualTo(SyncStatus.BLOCKED);
        world.tfe.workspaces().safeDelete(workspace);

        assertThat(world.delete(spec).status()).isEqualTo(SyncStatus.DONE);
        assertThat(world.tfe.projects().find(id)).isEmpty();
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        Value manifest = manifest("Project", """
                name: x
                deletionPolicy: force
                colour: blue
                teamAccess:
                - {team: {name: a, id: team-a}, access: custom}
                - {team: {name: b}, access: read, custom: {runs: all}}
                """);

        assertThatThrownBy(() -> ProjectSpec.fromManifest(manifest))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "spec.name",
                        "spec.deletionPolicy",
                        "spec.colour",
                        "teamAccess[0].team",
                        "teamAccess[0].custom",
                        "teamAccess[1].custom ",
                        "teamAccess[1].custom.runs");
    }
}
