package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.manifest;
import static dev.waybill.tfe.sync.WorkspaceSyncTest.assertHas;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.DataLookup;
import dev.waybill.testkit.GitRemote;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a manifest keeps the operator's meaning, and where it sheds the operator's flaws. */
class WorkspaceManifestTest {
    private static final String CONSUMERS = "/workspaces/{}/relationships/remote-state-consumers";

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @RegisterExtension
    static final GitRemote repository = GitRemote.create();

    @Test
    void whatItLeavesOutIsResetOrDeleted() {
        scene.create("projects", "apps");
        scene.create("ssh-keys", "modules");
        scene.sync(manifest(""));
        Value initial = scene.workspace();
        scene.sync(manifest("""
                description: ours
                applyMethod: auto
                project: {name: apps}
                sshKey: {name: modules}
                remoteStateSharing: {allWorkspaces: true}
                """));
        scene.personAddsVariable("theirs", "env");
        scene.personSets(Map.of("terraform-version", "1.2.3"));

        scene.sync(manifest(""));

        assertHas(scene.workspace(), "{description: '', auto-apply: false, global-remote-state: false}");
        assertThat(List.of("attributes.terraform-version", "relationships.project", "relationships.ssh-key.data"))
                .allSatisfy(path -> assertThat(scene.workspace().find(path)).isEqualTo(initial.find(path)));
        assertThat(scene.list("/workspaces/{}/vars")).isEmpty();
    }

    @Test
    void changingTheNameRenames() {
        String id = scene.sync(manifest("")).state().id().orElseThrow();
        assertThat(scene.sync(manifest("").with("spec.name", "renamed")).state().id())
                .contains(id);
        assertHas(scene.workspace(), "{name: renamed}");
    }

    @Test
    void switchingTheSshKeyIsNoticed() {
        scene.create("ssh-keys", "old");
        String next = scene.create("ssh-keys", "new");
        scene.sync(manifest("sshKey: {name: old}"));
        scene.sync(manifest("sshKey: {name: new}"));
        assertThat(scene.workspace().get("relationships.ssh-key.data.id").asString())
                .isEqualTo(next);
    }

    @Test
    void droppingTheStateConsumersRemovesThem() {
        scene.fake.createWorkspace("reader");
        scene.sync(manifest("remoteStateSharing: {workspaces: [{name: reader}]}"));
        assertThat(scene.list(CONSUMERS)).hasSize(1);
        scene.sync(manifest(""));
        assertThat(scene.list(CONSUMERS)).isEmpty();
    }

    @Test
    void onlyTheVariableSetsThatItAttachedAreDetached() {
        scene.create("varsets", "ours");
        String theirs = scene.create("varsets", "theirs");
        scene.sync(manifest("variableSets: [{name: ours}]"));
        scene.personSends(
                "POST",
                "/varsets/" + theirs + "/relationships/workspaces",
                List.of(Map.of("type", "workspaces", "id", scene.id())));
        scene.sync(manifest(""));
        assertThat(scene.attributes("/workspaces/{}/varsets", "name")).containsExactly("theirs");
    }

    @Test
    void teamsByIdAndByNameMix() {
        scene.create("teams", "devs");
        String ops = scene.create("teams", "ops");
        scene.sync(manifest(
                "teamAccess: [{team: {name: devs}, access: plan}, {team: {id: " + ops + "}, access: custom}]"));
        assertThat(scene.attributes("/team-workspaces?filter[workspace][id]={}", "access"))
                .containsExactly("plan", "custom");
    }

    @Test
    void theRepositoryLinkFollowsTheManifest() {
        repository.commit("Start", "app/main.tf", "");
        String token = scene.fake.connectRepository("acme/infra", URI.create(repository.url()));
        String link = "versionControl: {repository: acme/infra, oAuthTokenID: " + token;
        Value patterns = manifest(link + ", branch: main, enableFileTriggers: true, triggerPatterns: ['/app/**']}");
        Value prefixes =
                manifest("workingDirectory: app\n" + link + ", enableFileTriggers: true, triggerPrefixes: [lib]}");

        for (Value each : List.of(patterns, prefixes, manifest(link + ", speculativePlans: false}"))) {
            scene.sync(each);
            Value vcs = each.get("spec.versionControl");
            Value actual = scene.workspace().get("attributes");
            assertThat(actual.get("trigger-patterns"))
                    .isEqualTo(vcs.find("triggerPatterns").orElse(Value.of(List.of())));
            assertThat(actual.get("trigger-prefixes"))
                    .isEqualTo(vcs.find("triggerPrefixes").orElse(Value.of(List.of())));
            assertThat(actual.get("vcs-repo.identifier").asString()).isEqualTo("acme/infra");
            assertThat(scene.writesDuring(() -> scene.sync(each))).isEmpty();
        }
        assertHas(scene.workspace(), "{speculative-enabled: false, file-triggers-enabled: false}");

        scene.sync(manifest(""));
        assertHas(scene.workspace(), "{vcs-repo: null}");
    }

    @Test
    void valuesComeFromTheNamespacesSecretsAndConfigMaps() {
        Value manifest = manifest("""
                terraformVariables:
                - {name: a, valueFrom: {secretKeyRef: {name: keys, key: a}}}
                - {name: b, valueFrom: {configMapKeyRef: {name: settings, key: b}}}
                - {name: c, valueFrom: {configMapKeyRef: {name: settings, key: c, optional: true}}}
                """);
        SyncPlan plan = scene.sync.plan(WorkspaceSpec.fromManifest(manifest, new TeamObjects()), scene.store);
        plan.apply();

        assertThat(scene.attributes("/workspaces/{}/vars", "value")).containsExactly("hunter2", " eu ");
        assertThat(plan.toString()).contains(" eu ").doesNotContain("hunter2");
        assertThatThrownBy(() ->
                        WorkspaceSpec.fromManifest(manifest.with("metadata.namespace", "other"), new TeamObjects()))
                .hasMessageContainingAll("2 problems", "Secret 'other/keys'", "ConfigMap 'other/settings'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            aplyMethod: auto                                                      | spec.aplyMethod is not a known
            settings: {locked: true}                                              | spec.settings is not a known
            applyMethod: always                                                   | spec.applyMethod must be one of
            terraformVersion: '~> 1.9'                                            | spec.terraformVersion must be
            terraformVersion: 1.9                                                 | spec.terraformVersion must be a string
            agentPool: {name: edge}                                               | spec.agentPool is required when
            project: {}                                                           | spec.project needs exactly one
            teamAccess: [{team: {id: team-1, name: a}, access: read}]             | spec.teamAccess[0].team needs exactly one
            teamAccess: [{team: {name: a}}]                                       | spec.teamAccess[0].access is required
            teamAccess: [{team: {name: a}, access: custom, custom: {runs: all}}]  | spec.teamAccess[0].custom.runs must be
            variableSets: [{id: xvarset-1}]                                       | spec.variableSets[0].id must look like
            runTriggers: [{name: a}, {name: a}]                                   | spec.runTriggers[1] repeats
            runTriggers: [{name: ../a}]                                           | spec.runTriggers[0].name must be
            runTasks: [{name: a, stage: later}]                                   | spec.runTasks[0].stage must be
            terraformVariables: [{name: a}]                                       | needs exactly one of value and valueFrom
            terraformVariables: [{name: a, value: ''}]                            | value must not be empty
            terraformVariables: [{name: a, value: 5}]                             | value must be a string
            terraformVariables: [{name: a, valueFrom: {}}]                        | needs exactly one of secretKeyRef
            remoteStateSharing: {allWorkspaces: true, workspaces: [{name: a}]}    | not both
            versionControl: {repository: a/b}                                     | oAuthTokenID is required
            versionControl: {triggerPatterns: [a]}                                | enableFileTriggers must be true
            versionControl: {triggerPatterns: [a], triggerPrefixes: [b]}          | not both
            versionControl: {triggerPrefixes: [b]}                                | needs workingDirectory
            notifications: [{name: a, type: email}]                               | needs emailAddresses or emailUsers
            notifications: [{name: a, type: generic, url: 'http://127.0.0.1'}]    | token is required
            notifications: [{name: a, type: slack, url: 'ftp://a', token: b}]     | token is not for type slack
            notifications: [{name: a, type: slack, triggers: ['run:done']}]       | triggers[0] must be one of
            """)
    void aMistakeIsRefusedByField(String spec, String message) {
        assertThatThrownBy(() -> WorkspaceSpec.fromManifest(manifest(spec)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("app.yaml", message);
    }

    private static final class TeamObjects implements DataLookup {
        @Override
        public Optional<Map<String, Secret>> secret(String namespace, String name) {
            return Optional.of(Map.of("a", Secret.of("hunter2\n")))
                    .filter(unused -> (namespace + name).equals("teamkeys"));
        }

        @Override
        public Optional<Map<String, String>> configMap(String namespace, String name) {
            return Optional.of(Map.of("b", " eu ")).filter(unused -> (namespace + name).equals("teamsettings"));
        }
    }
}
