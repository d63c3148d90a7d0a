package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.terraform.DataLookup;
import dev.waybill.testkit.RecordedRequest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RotationTest {
    private static final Duration PERIOD = Duration.ofDays(30);
    private static final Duration RESYNC = Duration.ofMinutes(5);
    private static final String SPEC = "terraformVariables: [{name: a, value: b}]";

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    private final TfeSync rotating = scene.sync.withRotation(PERIOD);

    private SyncResult resync(WorkspaceSpec spec) {
        scene.fake.advance(RESYNC);
        return rotating.sync(spec, scene.store, WorkspaceScene.PATIENCE);
    }

    private static WorkspaceSpec spec(String yaml) {
        return WorkspaceSpec.fromManifest(WorkspaceScene.manifest(yaml));
    }

    /** Leaves the workspace just after the start of its turn, wherever its id puts that. */
    private SyncResult settle(WorkspaceSpec spec) {
        resync(spec);
        SyncResult result = resync(spec);
        while (scene.requestsDuring(() -> resync(spec)).size() == 1) {
            scene.fake.advance(PERIOD.dividedBy(4));
        }
        return result;
    }

    @Test
    void anUnchangedWorkspaceCostsOnlyTheListEvenInANewProcess() {
        SyncResult full = settle(spec(SPEC));
        scene.fake.advance(RESYNC);
        scene.fake.clearRequests();

        SyncResult glance =
                scene.sync.withRotation(PERIOD).plan(spec(SPEC), scene.store).apply();

        assertThat(scene.fake.requests()).map(RecordedRequest::path).containsExactly("/organizations/acme/workspaces");
        assertThat(glance.details()).isEqualTo(full.details());
    }

    @Test
    void whatTheListShowsIsMendedAtOnceAndTheRestWithinThePeriod() {
        settle(spec(SPEC));
        scene.personSets(Map.of("description", "edited"));
        assertThat(resync(spec(SPEC)).changes()).map(SyncChange::subject).containsExactly("settings");

        settle(spec(SPEC));
        scene.personAddsVariable("theirs", "terraform");
        assertThat(resync(spec(SPEC)).changes()).isEmpty();
        scene.fake.advance(PERIOD);
        assertThat(resync(spec(SPEC)).changes()).map(SyncChange::subject).containsExactly("variable theirs");
    }

    @Test
    void aChangedSpecTakesEffectAtOnceEvenIfItIsChangedBack() {
        settle(spec(SPEC));
        assertThat(scene.step(spec("")).changes()).hasSize(1);
        assertThat(resync(spec(SPEC)).changes()).hasSize(1);

        settle(spec(SPEC));
        assertThat(resync(spec("")).changes()).hasSize(1);
    }

    @Test
    void aChangedSecretTakesEffectAtOnce() {
        Function<String, WorkspaceSpec> withPassword = password -> WorkspaceSpec.fromManifest(
                WorkspaceScene.manifest(
                        "terraformVariables: [{name: a, sensitive: true, valueFrom: {secretKeyRef: {name: db, key: k}}}]"),
                new DataLookup() {
                    @Override
                    public Optional<Map<String, Secret>> secret(String namespace, String name) {
                        return Optional.of(Map.of("k", Secret.of(password)));
                    }

                    @Override
                    public Optional<Map<String, String>> configMap(String namespace, String name) {
                        return Optional.empty();
                    }
                });
        settle(withPassword.apply("old"));
        assertThat(resync(withPassword.apply("new")).changes()).hasSize(1);
    }

    @Test
    void aListFromBeforeTheLastFullReadIsNotBelieved() {
        WorkspaceSpec spec = spec("applyMethod: auto");
        settle(spec);
        scene.fake.uploadConfiguration(
                scene.id(), FileSet.builder().add("main.tf", "").build());
        resync(spec);
        String run = scene.fake.person().queueRun(scene.id());
        scene.fake.advance(Duration.ofSeconds(30));
        scene.step(spec);
        rotating.plan(spec, scene.store).apply();

        assertThat(rotating.plan(spec, scene.store)
                        .apply()
                        .details()
                        .get("runStatus.id")
                        .asString())
                .isEqualTo(run);
    }

    @Test
    void aDeletedWorkspaceIsMadeAgainAtOnce() {
        settle(spec(SPEC));
        scene.tfe.workspaces().forceDelete(scene.id());
        assertThat(resync(spec(SPEC)).changes()).map(SyncChange::subject).contains("workspace app");
    }
}
