package dev.waybill.examples.promises;

import static dev.waybill.examples.promises.Samples.restore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.examples.promises.Samples.Link;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.sync.AgentPoolSpec;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.ModuleSpec;
import dev.waybill.tfe.sync.NotificationSpec;
import dev.waybill.tfe.sync.ProjectSpec;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncState;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.VariableSpec;
import dev.waybill.tfe.sync.WorkspaceAccessSpec;
import dev.waybill.tfe.sync.WorkspaceSpec;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.WorkspaceAccess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each kind's state, against a server that holds what the state describes. Nothing may be made a second time. */
class SyncStateSampleTest {
    private static final Secret SECRET = Secret.of("sample");
    private static final URI HOOK = URI.create("http://127.0.0.1/hook");

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeClient tfe =
            TfeClient.builder().address(fake.address()).token(fake.token()).build();
    private final TfeSync sync = TfeSync.of(tfe);
    private final Value project = Samples.json("sync-state-1/project.json");
    private final Value workspace = Samples.json("sync-state-1/workspace.json");

    @BeforeEach
    void restoreWhatTheKindsShare() {
        restore(fake, "/organizations/acme/teams", project.get("names[\"team/devs\"]"), Map.of("name", "devs"));
        restore(fake, "/organizations/acme/projects", project.get("id"), Map.of("name", "apps"));
        restore(
                fake,
                "/organizations/acme/workspaces",
                workspace.get("id"),
                Map.of("name", "mobile", "auto-apply", true),
                new Link("project", project.get("id").asString()));
    }

    @AfterEach
    void closeTheClient() {
        tfe.close();
    }

    @Test
    void aWorkspaceStillOwnsItsMembersAndKnowsItsSecrets() {
        SyncStore store = store(restoreMembers());
        WorkspaceSpec.Builder spec = WorkspaceSpec.builder("acme", "mobile")
                .project(Ref.byName("apps"))
                .tags(List.of("ours"))
                .terraformVariables(
                        List.of(VariableSpec.of("region", "eu-west-1"), VariableSpec.sensitive("password", SECRET)))
                .teamAccess(List.of(WorkspaceAccessSpec.of(Ref.byName("devs"), WorkspaceAccess.WRITE)))
                .notifications(List.of(NotificationSpec.webhook("hook", NotificationDestination.GENERIC, HOOK)
                        .withToken(SECRET)));
        assertThat(sync.plan(spec.build(), store).changes()).isEmpty();

        spec.tags(List.of()).terraformVariables(List.of()).teamAccess(List.of()).notifications(List.of());
        assertThat(sync.plan(spec.build(), store).changes()).hasSize(5);
    }

    @Test
    void aProjectStillOwnsItsGrant() {
        String team = project.get("names[\"team/devs\"]").asString();
        restore(
                fake,
                "/team-projects",
                project.get(Value.pathOf("sets", "team access", team, "id")),
                Map.of("access", "read"),
                new Link("team", team),
                new Link("project", project.get("id").asString()));
        ProjectSpec.Builder spec = ProjectSpec.builder("acme", "apps");

        assertThat(sync.plan(spec.build(), store(project)).changes()).hasSize(1);
        assertThat(sync.plan(
                                spec.teamAccess(Ref.byName("devs"), ProjectAccess.READ)
                                        .build(),
                                store(project))
                        .changes())
                .isEmpty();
    }

    @Test
    void aPoolKeepsItsToken(@TempDir Path tokens) throws IOException {
        Value pool = Samples.json("sync-state-1/pool.json");
        String id = restore(fake, "/organizations/acme/agent-pools", pool.get("id"), Map.of("name", "pool"));
        restore(
                fake,
                "/agent-pools/" + id + "/authentication-tokens",
                pool.get("sets[\"agent token\"].rack.id"),
                Map.of("description", "rack"));
        Files.writeString(tokens.resolve("rack"), "sample");
        AgentPoolSpec spec = AgentPoolSpec.builder("acme", "pool")
                .tokens(AgentTokenSink.directory(tokens), "rack")
                .build();

        assertThat(sync.plan(spec, store(pool)).changes()).isEmpty();
    }

    @Test
    void aModuleFollowsItsRunToTheEnd() {
        Value module = Samples.json("sync-state-1/module.json");
        String id = module.get("id").asString();
        fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        restore(fake, "/runs", module.get("runs.apply.id"), Map.of(), new Link("workspace", id));
        ModuleSpec spec =
                ModuleSpec.builder("acme", Ref.byName("mobile"), "acme/vpc/aws").build();

        assertThat(sync.plan(spec, store(module)).apply().status()).isEqualTo(SyncStatus.DONE);
        assertThat(fake.requests("POST", "**")).isEmpty();
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> store(workspace.with("version", 2))).hasMessageContainingAll("version", "Upgrade");
    }

    /** Returns the state with the one thing changed that the fake cannot be told: its version of a variable. */
    private Value restoreMembers() {
        String id = workspace.get("id").asString();
        String path = "/workspaces/" + id;
        String team = workspace.get("names[\"team/devs\"]").asString();
        Value sets = workspace.get("sets");
        fake.person().request("POST", path + "/relationships/tags", Json.parse("""
                {"data": [{"type": "tags", "attributes": {"name": "ours"}}]}"""));
        restore(
                fake,
                path + "/vars",
                sets.get("variable.region.id"),
                Map.of("key", "region", "value", "eu-west-1", "category", "terraform"));
        String password = restore(
                fake,
                path + "/vars",
                sets.get("variable.password.id"),
                Map.of("key", "password", "value", "sample", "category", "terraform", "sensitive", true));
        restore(
                fake,
                "/team-workspaces",
                sets.get(Value.pathOf("team access", team, "id")),
                Map.of("access", "write"),
                new Link("team", team),
                new Link("workspace", id));
        restore(
                fake,
                path + "/notification-configurations",
                sets.get(Value.pathOf("notification", "hook (generic)", "id")),
                Map.of("name", "hook", "destination-type", "generic", "url", HOOK.toString(), "enabled", true));
        return workspace.with(
                "sets.variable.password.version",
                tfe.variables().read(id, password).versionId().orElseThrow());
    }

    private static SyncStore store(Value state) {
        SyncStore store = SyncStore.inMemory();
        store.save(SyncState.parse(state.toJson()));
        return store;
    }
}
