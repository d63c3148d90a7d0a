package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static dev.waybill.tfe.sync.WorkspaceScene.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.WaybillException;
import dev.waybill.testkit.Fault;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Which workspace a state owns. */
class WorkspaceIdentityTest {
    private static final String CREATE = "/organizations/acme/workspaces";

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void aTakenNameIsAClearConflictUntilTheSpecAdoptsIt() {
        String theirs = scene.fake.createWorkspace("app");

        assertThatThrownBy(() -> scene.sync(app().autoApply(true)))
                .hasMessageContainingAll("acme/app already exists", "adopt")
                .isInstanceOfSatisfying(
                        SyncConflictException.class,
                        e -> assertThat(e.existingId()).isEqualTo(theirs));
        assertThat(scene.fake.requests()).allMatch(request -> request.method().equals("GET"));

        SyncResult adopted = scene.sync(app().autoApply(true).adopt(true));
        assertThat(adopted.state().id()).contains(theirs);
        assertThat(adopted.changes().toString()).contains("adopt " + theirs, "auto-apply: false -> true");
    }

    @Test
    void aManifestAdoptsByAnnotationAndNeverByTheIdInItsStatus() {
        String theirs = scene.fake.createWorkspace("app");
        assertThatThrownBy(() -> scene.sync(manifest("").with("status.workspaceID", theirs)))
                .isInstanceOf(SyncConflictException.class);
        assertThat(scene.sync(manifest("").with("metadata.annotations", Map.of("waybill.dev/adopt", "true")))
                        .state()
                        .id())
                .contains(theirs);
    }

    @Test
    void aStateCanBeToldWhichWorkspaceItOwns() {
        String made = scene.fake.createWorkspace("by-the-operator");
        scene.store.save(SyncState.owning(made));
        assertThat(scene.sync(app()).changes().toString()).contains("name: \"by-the-operator\" -> \"app\"");
    }

    @Test
    void aCreationWhoseReplyWasLostIsFoundAgainEvenUnderANewName() {
        scene.fake.inject(Fault.dropReply().on("POST", CREATE));
        assertThatThrownBy(() -> scene.sync(app())).isInstanceOf(WaybillException.class);

        scene.sync(WorkspaceSpec.builder("acme", "renamed"));

        assertThat(scene.attributes(CREATE, "name")).containsExactly("renamed");
    }

    @Test
    void aWorkspaceThatSomeoneElseMadeAfterOurFailedCreationIsNotOurs() {
        scene.fake.inject(Fault.dropRequest().on("POST", CREATE));
        assertThatThrownBy(() -> scene.sync(app())).isInstanceOf(WaybillException.class);
        scene.fake.createWorkspace("app");

        assertThatThrownBy(() -> scene.sync(app())).isInstanceOf(SyncConflictException.class);
        scene.delete(app().deletionPolicy(DeletionPolicy.FORCE));
        assertThat(scene.fake.read(CREATE).get("data").asList()).hasSize(1);
    }

    @Test
    void aDeletedWorkspaceIsCreatedAgainWithAllItsParts() {
        WorkspaceSpec.Builder spec = app().terraformVariables(List.of(VariableSpec.of("a", "1")));
        String first = scene.sync(spec).state().id().orElseThrow();
        scene.tfe.workspaces().forceDelete(first);

        assertThat(scene.sync(spec).state().id()).isPresent().get().isNotEqualTo(first);
        assertThat(scene.attributes("/workspaces/{}/vars", "key")).containsExactly("a");
    }

    @Test
    void aTokenThatLosesItsRightsForAWhileDoesNotLoseTheWorkspace() {
        SyncState before = scene.sync(app().tags(List.of("a"))).state();
        scene.fake.inject(Fault.status(404).times(Integer.MAX_VALUE));
        assertThatThrownBy(() -> scene.sync(app().tags(List.of("a")))).isInstanceOf(WaybillException.class);
        assertThat(scene.store.load()).isEqualTo(before);
    }

    @Test
    void aStateIsRefusedForAnotherOrganization() {
        scene.sync(app());
        assertThatThrownBy(() -> scene.sync(WorkspaceSpec.builder("other", "app")))
                .hasMessageContaining("belongs to the organization acme");
    }

    @Test
    void aPlanAppliesOnceAndOnlyToTheStateThatItSaw() {
        SyncPlan first = scene.sync.plan(app().build(), scene.store);
        SyncPlan stale = scene.sync.plan(app().build(), scene.store);
        first.apply();
        assertThatThrownBy(first::apply).hasMessageContaining("applied already");
        assertThatThrownBy(stale::apply).hasMessageContaining("has changed since it was planned");
    }

    @Test
    void aFileThatAnotherSyncHasLockedIsLeftToIt(@TempDir Path folder) throws IOException {
        SyncPlan plan = scene.sync.plan(app().build(), SyncStore.file(folder.resolve("app.json")));
        try (FileChannel other = FileChannel.open(
                folder.resolve("app.json.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            other.lock();
            assertThatThrownBy(plan::apply).hasMessageContaining("Another sync");
        }
        assertThat(scene.fake.requests("POST", "/**")).isEmpty();
    }

    @Test
    void aFileStoreCarriesTheStateToAnotherProcessAndRefusesANewerOne(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("state/app.json");
        SyncState state =
                scene.sync.plan(app().build(), SyncStore.file(file)).apply().state();

        assertThat(SyncState.parse(Files.readString(file))).isEqualTo(state);
        assertThat(TfeSync.of(scene.tfe)
                        .plan(app().build(), SyncStore.file(file))
                        .isEmpty())
                .isTrue();

        Files.writeString(file, state.content().with("version", 2).toJson());
        assertThatThrownBy(SyncStore.file(file)::load)
                .hasMessageContainingAll("app.json", "version 2", "reads up to 1");
    }
}
