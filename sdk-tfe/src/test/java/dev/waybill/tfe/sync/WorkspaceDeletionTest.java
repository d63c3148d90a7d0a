package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.PATIENCE;
import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static dev.waybill.tfe.sync.WorkspaceScene.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkspaceDeletionTest {
    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void byDefaultTheWorkspaceIsOnlyForgotten() {
        provision();
        assertThat(scene.requestsDuring(() -> scene.delete(app()))).isEmpty();
        assertThat(scene.store.load()).isEqualTo(SyncState.empty());
    }

    @Test
    void softIsBlockedWhileResourcesRemain() {
        provision();
        SyncResult blocked = scene.delete(app().deletionPolicy(DeletionPolicy.SOFT));
        assertThat(blocked.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(blocked.changes()).isEmpty();

        personDestroys();
        assertDeleted(scene.delete(app().deletionPolicy(DeletionPolicy.SOFT)));
    }

    @Test
    void softWaitsForARunThatHoldsTheLock() {
        scene.createConfigured(app().autoApply(true));
        scene.fake.script("app", RunScript.noChanges().pausesAt("planning"));
        String run = scene.personRuns();
        WorkspaceSpec.Builder soft = app().deletionPolicy(DeletionPolicy.SOFT);

        assertThat(scene.sync.planDeletion(soft.build(), scene.store).apply().status())
                .isEqualTo(SyncStatus.IN_PROGRESS);
        scene.fake.resume(run);
        assertDeleted(scene.delete(soft));
    }

    @Test
    void softIsBlockedByAPersonsLockAndSaysWhose() {
        scene.sync(app());
        scene.fake.person().lock(scene.id());

        assertThat(scene.delete(app().deletionPolicy(DeletionPolicy.SOFT)).toString())
                .matches("blocked: .* a lock that (?!user-).+ holds.*");
    }

    @Test
    void forceSaysWhatItLeavesBehindAndIgnoresAPause() {
        provision();
        WorkspaceSpec.Builder spec = app().deletionPolicy(DeletionPolicy.FORCE).paused(true);
        assertThat(scene.sync.planDeletion(spec.build(), scene.store).toString())
                .contains("resources left behind: 1");
        assertDeleted(scene.delete(spec));
    }

    @Test
    void destroyRunsOnceWaitsForTheStateAndNeverForces() {
        provision();
        SyncResult result = scene.delete(destroy());
        assertDeleted(result);
        assertThat(result.changes()).map(SyncChange::subject).containsExactly("destroy run", "workspace app");
        assertThat(scene.fake.requests("POST", "/runs")).hasSize(1);
        assertThat(scene.fake.requests("POST", "/**/safe-delete")).anyMatch(request -> request.status() == 409);
        assertThat(scene.fake.requests("DELETE", "/**")).isEmpty();
    }

    @Test
    void destroyNeedsNoRunInAWorkspaceThatNeverHadOne() {
        scene.sync(app());
        assertDeleted(scene.delete(destroy()));
        assertThat(scene.fake.requests("POST", "/runs")).isEmpty();
    }

    @Test
    void destroyFinishesWhenTheOnlyRunMadeNothing() {
        scene.createConfigured(app());
        scene.fake.script("app", RunScript.planError("Broken"));
        scene.personRuns();
        assertDeleted(scene.delete(destroy()));
    }

    @Test
    void destroyWaitsForAPersonWhereTheWorkspaceDoes() {
        provision();
        scene.sync(app().autoApply(false));
        SyncResult held = scene.delete(destroy());
        assertThat(held.status()).isEqualTo(SyncStatus.BLOCKED);

        scene.fake.person().confirm(held.details().get("destroyRunID").asString());
        scene.fake.advance(Duration.ofSeconds(2));
        assertDeleted(scene.delete(destroy()));
    }

    @Test
    void aFailedDestroyIsRetried() {
        provision();
        scene.fake.script("app", RunScript.applyError("Bucket not empty"));
        assertDeleted(scene.delete(destroy().maxRetries(1)));
    }

    @Test
    void aDestroyThatFailedForGoodStartsAgainOnRequest() {
        failToDestroy();
        assertDeleted(scene.delete(destroy().requestRun(RunRequest.apply("again"))));
    }

    @Test
    void aDestroyThatFailedForGoodStartsAgainOnceSomeoneHasMendedTheWorkspace() {
        failToDestroy();
        scene.personRuns();
        assertDeleted(scene.delete(destroy()));
    }

    @Test
    void aPersonsOwnDestroyCounts() {
        failToDestroy();
        personDestroys();
        assertDeleted(scene.delete(destroy()));
        assertThat(scene.fake.requests("POST", "/runs")).hasSize(1);
    }

    @Test
    void aWorkspaceThatHasGoneIsDone() {
        provision();
        scene.tfe.workspaces().forceDelete(scene.id());
        assertDeleted(scene.delete(destroy()));
    }

    @Test
    void anInvalidManifestCanStillBeDeleted() {
        scene.sync(manifest(""));
        Value invalid = manifest("deletionPolicy: soft\nexecutionMode: agent\ntags: 5")
                .with("spec.name", "not a name")
                .with("metadata.annotations", Map.of("waybill.dev/retries", "many"));
        assertThatThrownBy(() -> WorkspaceSpec.fromManifest(invalid)).hasMessageContaining("4 problems");

        WorkspaceSpec spec = WorkspaceSpec.forDeletion(invalid);
        assertThat(scene.step(spec).status()).isEqualTo(SyncStatus.PAUSED);
        assertDeleted(scene.sync.delete(spec, scene.store, PATIENCE));
    }

    private void provision() {
        scene.createConfigured(app().autoApply(true));
        scene.personRuns();
    }

    private void failToDestroy() {
        provision();
        scene.fake.script("app", RunScript.applyError("Bucket not empty"));
        assertThat(scene.delete(destroy()).message()).contains("Bucket not empty");
        assertThat(scene.delete(destroy()).status()).isEqualTo(SyncStatus.FAILED);
        assertThat(scene.fake.requests("POST", "/runs")).hasSize(1);
    }

    private void personDestroys() {
        Value run = JsonApi.resource("runs", Value.of(Map.of("is-destroy", true)));
        scene.personSends("POST", "/runs", JsonApi.relate(run, "workspace", "workspaces", scene.id()));
        scene.fake.advance(Duration.ofMinutes(2));
    }

    private void assertDeleted(SyncResult result) {
        assertThat(result.status()).as(result.message()).isEqualTo(SyncStatus.DONE);
        assertThat(result.state()).isEqualTo(SyncState.empty());
        assertThat(scene.fake.read("/organizations/acme/workspaces").get("data"))
                .isEqualTo(Value.of(List.of()));
    }

    private static WorkspaceSpec.Builder destroy() {
        return app().deletionPolicy(DeletionPolicy.DESTROY);
    }
}
