package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorStatusTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private final String workspace = world.fake.createWorkspace("network", Map.of("auto-apply", true));

    @ParameterizedTest
    @CsvSource({"3, 1", "2, 2"})
    void aModuleRunsAgainOnlyIfTheOperatorHadNotSeenItsSpec(int observed, int runs) {
        world.fake.uploadConfiguration(
                workspace, FileSet.builder().add("main.tf", "").build());
        String run = world.fake.person().queueRun(workspace);

        sync(
                ModuleSpec.builder(ORG, Ref.byId(workspace), "acme/vpc/aws").build(),
                "{kind: Module, metadata: {generation: 3}, status: {workspaceID: %s, observedGeneration: %d, run: {id: %s}}}"
                        .formatted(workspace, observed, run));

        assertThat(world.tfe.runs().list(workspace).toList()).hasSize(runs);
    }

    @Test
    void onlyTheVariableSetsThatTheOperatorAttachedAreOursToDetach() {
        String ours = attachedSet("ours");
        String theirs = attachedSet("theirs");

        sync(
                WorkspaceSpec.builder(ORG, "network").variableSets(List.of()).build(),
                "{kind: Workspace, status: {workspaceID: %s, variableSet: [{id: %s}]}}".formatted(workspace, ours));

        assertThat(world.fake
                        .read("/workspaces/" + workspace + "/varsets")
                        .get("data")
                        .asList())
                .extracting(set -> set.get("id").asString())
                .containsExactly(theirs);
    }

    @Test
    void aStatusWithoutAnIdOwnsNothingAndAnotherKindIsRefused() {
        assertThat(state("{kind: Project}")).isEqualTo(SyncState.empty());
        assertThat(state("{kind: Workspace, status: {workspaceID: ''}}")).isEqualTo(SyncState.empty());
        assertThatThrownBy(() -> state("{kind: Pod}")).isInstanceOf(InvalidInputException.class);
    }

    private String attachedSet(String name) {
        Value set = Value.emptyMap()
                .with("data.type", "varsets")
                .with("data.attributes.name", name)
                .with("data.relationships.workspaces.data", List.of(Map.of("type", "workspaces", "id", workspace)));
        return world.fake
                .person()
                .request("POST", "/organizations/" + ORG + "/varsets", set)
                .get("data.id")
                .asString();
    }

    private void sync(SyncSpec spec, String manifest) {
        SyncStore store = SyncStore.inMemory();
        store.save(state(manifest));
        assertThat(TfeSync.of(world.tfe)
                        .sync(spec, store, Duration.ofMinutes(5))
                        .status())
                .isEqualTo(SyncStatus.DONE);
    }

    private static SyncState state(String manifest) {
        return SyncState.fromManifest(Yaml.standard().parse(manifest, "manifest"));
    }
}
