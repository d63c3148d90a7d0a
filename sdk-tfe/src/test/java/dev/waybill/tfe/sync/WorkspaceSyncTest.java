package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.notifications.NotificationTrigger;
import dev.waybill.tfe.runtasks.Stage;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.teams.RunsPermission;
import dev.waybill.tfe.teams.SentinelMocksPermission;
import dev.waybill.tfe.teams.StateVersionsPermission;
import dev.waybill.tfe.teams.VariablesPermission;
import dev.waybill.tfe.teams.WorkspaceAccess;
import dev.waybill.tfe.workspaces.ExecutionMode;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a spec from the builder does to the server. */
class WorkspaceSyncTest {
    private static final String VARS = "/workspaces/{}/vars";

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void everySectionReachesTheServerAndASecondSyncWritesNothing() {
        String project = scene.create("projects", "apps");
        String pool = scene.create("agent-pools", "edge");
        String key = scene.create("ssh-keys", "modules");
        scene.create("teams", "devs");
        scene.create("tasks", "scan");
        scene.create("varsets", "cloud");
        String network = scene.fake.createWorkspace("network");
        WorkspaceSpec.Builder spec = app().description("The app")
                .workingDirectory("app")
                .autoApply(true)
                .autoApplyRunTrigger(true)
                .allowDestroyPlan(false)
                .terraformVersion("1.9.8")
                .setting("assessments-enabled", true)
                .project(Ref.byName("apps"))
                .agentPool(Ref.byName("edge"))
                .sshKey(Ref.byName("modules"))
                .tags(List.of("Prod"))
                .terraformVariables(
                        List.of(VariableSpec.of("zones", "[1]").asHcl().withDescription("Where")))
                .environmentVariables(List.of(VariableSpec.sensitive("zones", Secret.of("hunter2"))))
                .variableSets(List.of(Ref.byName("cloud")))
                .teamAccess(List.of(WorkspaceAccessSpec.of(Ref.byName("devs"), WorkspaceAccess.CUSTOM)
                        .withRuns(RunsPermission.APPLY)
                        .withVariables(VariablesPermission.READ)
                        .withStateVersions(StateVersionsPermission.READ_OUTPUTS)
                        .withSentinelMocks(SentinelMocksPermission.READ)
                        .withRunTasks(true)
                        .withLocking(true)))
                .runTriggers(List.of(Ref.byId(network)))
                .shareStateWith(List.of(Ref.byName("network")))
                .runTasks(List.of(RunTaskSpec.of(Ref.byName("scan"))
                        .withEnforcement(TaskEnforcementLevel.MANDATORY)
                        .withStage(Stage.PRE_APPLY)))
                .notifications(List.of(hook("s3cret").withTriggers(List.of(NotificationTrigger.RUN_ERRORED))));

        assertThat(scene.sync(spec).status()).isEqualTo(SyncStatus.DONE);

        Value workspace = scene.workspace();
        assertHas(workspace, """
                {description: The app, working-directory: app, auto-apply: true, auto-apply-run-trigger: true,
                 allow-destroy-plan: false, terraform-version: 1.9.8, assessments-enabled: true, execution-mode: agent,
                 tag-names: [prod], global-remote-state: false}""");
        assertThat(List.of("project", "agent-pool", "ssh-key"))
                .map(name -> workspace.get("relationships." + name + ".data.id").asString())
                .containsExactly(project, pool, key);
        assertHas(scene.list(VARS).get(0), "{category: terraform, value: '[1]', hcl: true, description: Where}");
        assertHas(scene.list(VARS).get(1), "{category: env, key: zones, sensitive: true}");
        assertHas(scene.list("/team-workspaces?filter[workspace][id]={}").get(0), """
                {access: custom, runs: apply, variables: read, state-versions: read-outputs, sentinel-mocks: read,
                 run-tasks: true, workspace-locking: true}""");
        assertHas(scene.list("/workspaces/{}/tasks").get(0), "{enforcement-level: mandatory, stages: [pre_apply]}");
        assertHas(
                scene.list("/workspaces/{}/notification-configurations").get(0),
                "{name: hook, triggers: ['run:errored']}");
        assertThat(scene.attributes("/workspaces/{}/varsets", "name")).containsExactly("cloud");
        assertThat(scene.attributes("/workspaces/{}/relationships/remote-state-consumers", "name"))
                .containsExactly("network");
        assertThat(scene.attributes("/workspaces/{}/run-triggers?filter[run-trigger][type]=inbound", "sourceable-name"))
                .containsExactly("network");
        assertThat(scene.writesDuring(() -> scene.sync(spec))).isEmpty();

        scene.sync(app().executionMode(ExecutionMode.LOCAL).shareStateWithAll());
        assertHas(scene.workspace(), "{execution-mode: local, global-remote-state: true}");
    }

    @Test
    void aPlanReadsAsADiffAndWritesNothing() {
        scene.sync(app().tags(List.of("old"))
                .terraformVariables(
                        List.of(VariableSpec.of("region", "eu"), VariableSpec.sensitive("key", Secret.of("one")))));
        WorkspaceSpec next = app().autoApply(true)
                .tags(List.of("new"))
                .terraformVariables(
                        List.of(VariableSpec.of("region", "us\n"), VariableSpec.sensitive("key", Secret.of("two"))))
                .build();
        SyncState before = scene.store.load();

        assertThat(scene.writesDuring(
                        () -> assertThat(scene.sync.plan(next, scene.store)).hasToString("""
                        Workspace acme/app: 5 changes
                          ~ settings
                              auto-apply: false -> true
                          - tag old
                          + tag new
                          ~ variable region
                              value: "eu" -> "us\\n"
                          ~ variable key
                              value: (sensitive) is new""")))
                .isEmpty();
        assertThat(scene.store.load()).isEqualTo(before);
    }

    @Test
    void aChangeDeepInALongValueIsShown() {
        String policy = "x".repeat(5000) + "%s" + "y".repeat(5000);
        scene.sync(app().terraformVariables(List.of(VariableSpec.of("policy", policy.replace("%s", "Deny")))));
        SyncResult result =
                scene.sync(app().terraformVariables(List.of(VariableSpec.of("policy", policy.replace("%s", "Allow")))));
        assertThat(result.changes().get(0).toString())
                .contains("xDenyy", "xAllowy")
                .hasSizeLessThan(500);
    }

    @Test
    void noSecretShowsInAPlanAResultOrTheState() {
        VariableSpec plain = VariableSpec.of("key", "hunter2");
        for (String secret : List.of("hunter2", "hunter3")) {
            VariableSpec variable = VariableSpec.sensitive("key", Secret.of(secret));
            WorkspaceSpec spec = app().terraformVariables(List.of(variable))
                    .notifications(List.of(hook(secret)))
                    .build();
            SyncPlan plan = scene.sync.plan(spec, scene.store);
            SyncResult result = plan.apply();
            assertThat(result.changes()).hasSizeGreaterThan(1);
            assertThat(List.of(
                                    spec,
                                    variable,
                                    hook(secret),
                                    plan,
                                    result,
                                    result.details(),
                                    result.state().toJson())
                            .toString())
                    .doesNotContain("hunter");
        }
        scene.sync(app().terraformVariables(List.of(plain)));
        SyncResult hidden =
                scene.sync(app().terraformVariables(List.of(VariableSpec.sensitive("key", Secret.of("hunter2")))));
        assertThat(hidden.changes().toString())
                .contains("sensitive: false -> true")
                .doesNotContain("hunter");
    }

    @Test
    void aServerThatQuotesASecretDoesNotLeakIt() {
        scene.fake.inject(Fault.status(422, "hunter2 is too weak").on("POST", "/workspaces/*/vars"));
        assertThatThrownBy(() -> scene.sync(
                        app().terraformVariables(List.of(VariableSpec.sensitive("key", Secret.of("hunter2"))))))
                .hasMessageContaining("is too weak")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void awkwardKeysAndValuesSurvive() {
        WorkspaceSpec.Builder spec = app().terraformVariables(List.of(
                VariableSpec.of("a.b[0]\"", "${x}\n\u00e9"),
                VariableSpec.of("empty", ""),
                VariableSpec.sensitive("id", Secret.of(""))));
        scene.sync(spec);
        assertThat(scene.list(VARS).get(0).get("attributes.value").asString()).isEqualTo("${x}\n\u00e9");
        assertThat(scene.writesDuring(() -> scene.sync(spec))).isEmpty();

        scene.sync(app().terraformVariables(List.of()));
        assertThat(scene.list(VARS)).isEmpty();
    }

    @Test
    void emailGoesToMembersFoundByAddress() {
        List<String> members = List.of("a@example.com", "b@example.com");
        List<String> users = members.stream()
                .map(email -> scene.personSends(
                        "POST",
                        "/organizations/acme/organization-memberships",
                        Map.of("type", "organization-memberships", "attributes", Map.of("email", email))))
                .map(membership ->
                        membership.get("data.relationships.user.data.id").asString())
                .toList();
        for (int i = 0; i < members.size(); i++) {
            WorkspaceSpec.Builder spec =
                    app().notifications(List.of(NotificationSpec.email("mail").withUsers(List.of(members.get(i)))));
            scene.sync(spec);
            assertThat(scene.list("/workspaces/{}/notification-configurations")
                            .get(0)
                            .get("relationships.users.data")
                            .asList())
                    .map(user -> user.get("id").asString())
                    .containsExactly(users.get(i));
            assertThat(scene.writesDuring(() -> scene.sync(spec))).isEmpty();
        }
    }

    @Test
    void equalSecretsHaveDifferentFingerprintsInDifferentStates() {
        List<VariableSpec> variables = List.of(VariableSpec.sensitive("key", Secret.of("hunter2")));
        SyncState one = scene.sync(app().terraformVariables(variables)).state();
        SyncState other = scene.sync
                .plan(
                        WorkspaceSpec.builder("acme", "other")
                                .terraformVariables(variables)
                                .build(),
                        SyncStore.inMemory())
                .apply()
                .state();
        String path = "sets.variable.key.fingerprint";
        assertThat(one.content().get(path)).isNotEqualTo(other.content().get(path));
    }

    @Test
    void aSensitiveVariableIsRestoredAfterAnOutsideEditAndRecreatedToBecomePlain() {
        WorkspaceSpec.Builder spec =
                app().autoApply(true).terraformVariables(List.of(VariableSpec.sensitive("key", Secret.of("ours"))));
        scene.createConfigured(spec);
        String id = scene.list(VARS).get(0).get("id").asString();
        scene.personSends("PATCH", VARS + "/" + id, Map.of("type", "vars", "attributes", Map.of("value", "theirs")));

        scene.sync(spec);
        scene.personRuns();
        assertThat(scene.variablesOfLastRun()).containsEntry("key", "\"ours\"");

        assertThat(scene.sync(app().terraformVariables(List.of(VariableSpec.of("key", "open"))))
                        .changes())
                .singleElement()
                .asString()
                .startsWith("-/+ variable key");
        assertThat(scene.attributes(VARS, "value")).containsExactly("open");
    }

    @Test
    void whatTheSpecLeavesOutIsLeftAloneEvenByAnOwner() {
        scene.sync(app().description("ours").tags(List.of("ours")));
        scene.personAddsVariable("theirs", "env");
        scene.personAddsVariable("stray", "terraform");

        scene.sync(app().managementPolicy(ManagementPolicy.OWNER).terraformVariables(List.of()));

        assertHas(scene.workspace(), "{description: ours, tag-names: [ours]}");
        assertThat(scene.attributes(VARS, "key")).containsExactly("theirs");
    }

    @Test
    void mergeSparesWhatSomeoneElseMadeUnderAKeyThatWasOurs() {
        scene.sync(app().terraformVariables(List.of(VariableSpec.of("a", "1"), VariableSpec.of("b", "2"))));
        scene.tfe
                .variables()
                .delete(scene.id(), scene.list(VARS).get(0).get("id").asString());
        scene.personAddsVariable("a", "terraform");

        scene.sync(app().terraformVariables(List.of()));

        assertThat(scene.attributes(VARS, "value")).containsExactly("theirs");
    }

    @Test
    void aGlobalVariableSetIsNeitherAttachedNorDetached() {
        scene.personSends(
                "POST",
                "/organizations/acme/varsets",
                Map.of("type", "varsets", "attributes", Map.of("name", "everywhere", "global", true)));
        scene.sync(app().variableSets(List.of(Ref.byName("everywhere"))));
        scene.sync(app().variableSets(List.of(Ref.byName("everywhere"))));
        scene.sync(app().variableSets(List.of()).managementPolicy(ManagementPolicy.OWNER));
        assertThat(scene.fake.requests("*", "/varsets/*/relationships/**")).isEmpty();
    }

    @Test
    void aPausedSpecMakesNoRequest() {
        assertThat(scene.requestsDuring(() ->
                        assertThat(scene.sync(app().paused(true)).status()).isEqualTo(SyncStatus.PAUSED)))
                .isEmpty();
        assertThat(scene.store.load()).isEqualTo(SyncState.empty());
    }

    @Test
    void aSettingThatTheServerWouldIgnoreIsRefused() {
        scene.sync(app());
        assertThatThrownBy(() -> scene.sync(app().setting("asessments-enabled", true)))
                .hasMessageContainingAll("asessments-enabled", "does not know");
    }

    @Test
    void theBuilderReportsEveryProblemAtOnce() {
        WorkspaceSpec.Builder spec = WorkspaceSpec.builder("acme", "my app")
                .tags(List.of("ok", "not ok", "-"))
                .project(Ref.byId("ws-123"))
                .executionMode(ExecutionMode.AGENT)
                .terraformVariables(
                        List.of(VariableSpec.of("a", "1"), VariableSpec.sensitive("a", Secret.of("hunter2"))))
                .deletionPolicy(DeletionPolicy.DESTROY)
                .allowDestroyPlan(false);
        assertThatThrownBy(spec::build)
                .hasMessageContainingAll(
                        "7 problems",
                        "name must",
                        "tags[1]",
                        "tags[2]",
                        "project.id",
                        "agentPool",
                        "terraformVariables[1] repeats",
                        "allowDestroyPlan")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> WorkspaceAccessSpec.of(Ref.byName("devs"), WorkspaceAccess.READ)
                        .withLocking(true))
                .hasMessageContaining("Use CUSTOM");
    }

    private static NotificationSpec hook(String secret) {
        return NotificationSpec.webhook(
                        "hook", NotificationDestination.GENERIC, URI.create("http://127.0.0.1/" + secret))
                .withToken(Secret.of(secret));
    }

    static void assertHas(Value object, String yaml) {
        assertThat(object.get("attributes").asMap())
                .containsAllEntriesOf(Yaml.standard().parse(yaml, "expected").asMap());
    }
}
