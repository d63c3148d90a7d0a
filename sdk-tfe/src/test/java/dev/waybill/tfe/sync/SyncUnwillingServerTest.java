package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Servers that ignore a write or are too old for it, and tokens that may not read everything. */
class SyncUnwillingServerTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private static WorkspaceSpec workspace(String more) {
        return WorkspaceSpec.fromManifest(KindFixture.manifest("Workspace", "name: app\n" + more));
    }

    private SyncResult sync(TfeClient tfe, SyncSpec spec) {
        return TfeSync.of(tfe).sync(spec, world.store, Duration.ofHours(1));
    }

    /** A client to which the server seems to reply with this text replaced. */
    private TfeClient seeing(String regex, String replacement) {
        return world.client(world.fake.token(), chain -> {
            try (Response reply = chain.proceed(chain.request())) {
                String body = reply.body().string().replaceAll(regex, replacement);
                return reply.newBuilder()
                        .removeHeader("Content-Length")
                        .body(ResponseBody.create(body, reply.body().contentType()))
                        .build();
            }
        });
    }

    @Test
    void aSettingThatTheServerIgnoresIsNotDone() {
        try (TfeClient tfe = seeing("\"auto-apply\":true", "\"auto-apply\":false")) {
            for (int createdThenUpdated = 0; createdThenUpdated < 2; createdThenUpdated++) {
                assertThat(sync(tfe, workspace("applyMethod: auto")).toString())
                        .startsWith("blocked")
                        .contains("another value for auto-apply");
            }
        }
    }

    @Test
    void noRunStartsWhileTheServerKeepsAutoApplyOn() {
        String id = world.sync(WorkspaceScene.app().build()).state().id().orElseThrow();
        world.fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        try (TfeClient tfe = seeing("\"auto-apply\":false", "\"auto-apply\":true")) {
            SyncResult result = sync(
                    tfe,
                    WorkspaceScene.app()
                            .autoApply(false)
                            .requestRun(RunRequest.apply("now"))
                            .build());
            assertThat(result.status()).isEqualTo(SyncStatus.BLOCKED);
        }
        assertThat(world.fake.requests("POST", "/runs")).isEmpty();
    }

    @Test
    void aRunThatEndsWithItsChangesUnappliedIsNotDone() {
        String id = world.sync(WorkspaceScene.app().build()).state().id().orElseThrow();
        world.fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        try (TfeClient tfe = seeing("\"status\":\"planned\"", "\"status\":\"planned_and_finished\"")) {
            SyncResult result = sync(
                    tfe,
                    WorkspaceScene.app().requestRun(RunRequest.apply("now")).build());

            assertThat(result.toString()).startsWith("failed").contains("not applied");
        }
    }

    @Test
    void aVariableThatTheServerChangesIsNotDoneAndItsValueIsNotShown() {
        try (TfeClient tfe = seeing("hunter2", "other")) {
            assertThat(sync(tfe, workspace("terraformVariables: [{name: a, value: hunter2}]"))
                            .toString())
                    .startsWith("blocked")
                    .contains("variable a")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void anAttributeThatAnOldServerLacksEqualsItsDefaultAndIsNotSentAgain() {
        try (TfeClient old = seeing("\"(auto-apply-run-trigger|allow-destroy-plan)\":", "\"$1-hidden\":")) {
            sync(old, workspace(""));
            assertThat(world.writesOf(() -> assertThat(sync(old, workspace(""))).hasToString("done")))
                    .isEmpty();

            WorkspaceSpec demanding = workspace("applyRunTrigger: auto");
            assertThat(sync(old, demanding).message()).contains("does not know auto-apply-run-trigger");
            assertThat(world.writesOf(
                            () -> assertThat(sync(old, demanding).status()).isEqualTo(SyncStatus.BLOCKED)))
                    .isEmpty();
            assertThat(world.sync(demanding)).as("once the server is upgraded").hasToString("done");
        }
    }

    @Test
    void emailAddressesThatOnlyEnterpriseKeepsAreReportedAndNotSentAgain() {
        WorkspaceSpec spec = workspace("notifications: [{name: mail, type: email, emailAddresses: [ops@example.com]}]");
        world.sync(spec);
        assertThat(world.writesOf(() -> assertThat(world.sync(spec).toString())
                        .startsWith("blocked")
                        .contains("email-addresses")))
                .isEmpty();
    }

    @Test
    void aListThatCannotBeReadIsNamedAndBlocksOnlyIfTheSpecNeedsIt() {
        world.fake.withdrawEntitlement("teams");
        try (TfeClient tfe = world.client(world.fake.organizationToken())) {
            sync(tfe, workspace(""));
            SyncResult rest = sync(tfe, workspace("terraformVariables: [{name: a, value: b}]"));
            assertThat(rest.toString())
                    .startsWith("done")
                    .contains("notifications could not be read", "team access could not be read");
            assertThat(rest.changes()).map(SyncChange::subject).containsExactly("variable a");

            SyncResult needed = sync(tfe, workspace("teamAccess: [{team: {name: devs}, access: read}]"));
            assertThat(needed.status()).isEqualTo(SyncStatus.BLOCKED);
            assertThat(needed.changes()).map(SyncChange::subject).containsExactly("variable a");
        }
    }

    @Test
    void aProjectSyncsOnAPlanWithoutTeams() {
        world.fake.withdrawEntitlement("teams");
        ProjectSpec spec = ProjectSpec.fromManifest(KindFixture.manifest("Project", "name: apps"));
        world.sync(spec);
        assertThat(world.sync(spec).toString()).startsWith("done").contains("team access could not be read");
    }

    @Test
    void noRunStartsWithoutItsVariables() {
        String id = world.sync(WorkspaceScene.app().build()).state().id().orElseThrow();
        world.fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
        world.fake.inject(Fault.status(404).on("GET", "/workspaces/*/vars"));

        SyncResult result = world.sync(WorkspaceScene.app()
                .terraformVariables(List.of(VariableSpec.of("a", "b")))
                .requestRun(RunRequest.apply("now"))
                .build());

        assertThat(result.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(world.fake.requests("POST", "/runs")).isEmpty();
    }

    @Test
    void aModuleIsAppliedAndDestroyedByATokenThatMayNotReadState() {
        String id = world.fake.createWorkspace("network", Map.of("auto-apply", true));
        Secret token = world.fake.teamToken("ci");
        world.fake.grant("ci", id, Map.of("runs", "apply"));
        ModuleSpec spec = ModuleSpec.builder("acme", Ref.byId(id), "./vpc")
                .deletionPolicy(DeletionPolicy.DESTROY)
                .build();
        try (TfeClient tfe = world.client(token)) {
            assertThat(sync(tfe, spec)).hasToString("done");
            assertThat(TfeSync.of(tfe).delete(spec, world.store, Duration.ofHours(1)))
                    .hasToString("done");
        }
        assertThat(world.tfe.runs().list(id).toList())
                .extracting(Run::isDestroy)
                .containsExactly(true, false);
    }

    @Test
    void aRunWhoseCreatorMayNotApplyWaitsForAPerson() {
        String id = world.fake.createWorkspace("network", Map.of("auto-apply", true));
        Secret token = world.fake.teamToken("ci");
        world.fake.grant("ci", id, Map.of("access", "plan"));
        try (TfeClient tfe = world.client(token)) {
            assertThat(sync(
                                    tfe,
                                    ModuleSpec.builder("acme", Ref.byId(id), "./vpc")
                                            .build())
                            .toString())
                    .startsWith("blocked")
                    .contains("waits for a person");
        }
    }
}
