package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static dev.waybill.tfe.sync.WorkspaceScene.manifest;
import static dev.waybill.tfe.sync.WorkspaceSyncTest.assertHas;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkspaceRunsTest {
    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void noRunStartsUnlessTheSpecAsks() {
        scene.createConfigured(app().autoApply(true));
        scene.personRuns();
        scene.sync(withRegion("eu"));
        assertThat(scene.runs()).hasSize(1);
    }

    @Test
    void theFirstRunWaitsForAConfigurationAndForEveryVariable() {
        WorkspaceSpec.Builder spec = withRegion("eu").firstRun(true);
        assertThat(scene.sync(app().firstRun(true)).message()).contains("waits for a configuration");
        scene.createConfigured(app());
        scene.fake.inject(Fault.status(500).on("POST", "/workspaces/*/vars"));
        assertThatThrownBy(() -> scene.sync(spec)).isInstanceOf(WaybillException.class);
        assertThat(scene.runs()).isEmpty();

        SyncResult result = scene.sync(spec);
        scene.sync(spec);

        assertThat(result.status()).isEqualTo(SyncStatus.DONE);
        assertThat(result.details().get("runStatus.status").asString()).isEqualTo("applied");
        assertThat(scene.runs()).hasSize(1);
        assertThat(scene.variablesOfLastRun()).containsEntry("region", "\"eu\"");
    }

    @Test
    void aVariableChangeStartsOneRunEvenIfTheSyncDiesBetweenTheTwo() {
        scene.createConfigured(withRegion("eu").runOnVariableChange(true));
        scene.personRuns();
        WorkspaceSpec.Builder changed = withRegion("us").runOnVariableChange(true);
        scene.fake.inject(Fault.dropReply().on("PATCH", "/workspaces/*/vars/*"));
        assertThatThrownBy(() -> scene.sync(changed)).isInstanceOf(WaybillException.class);

        scene.sync(changed);
        scene.sync(changed.description("no variable changes"));

        assertThat(scene.runs()).hasSize(2);
        assertThat(scene.variablesOfLastRun()).containsEntry("region", "\"us\"");
    }

    @Test
    void aStepNeverWaitsAndNeverConfirms() {
        scene.createConfigured(app());
        WorkspaceSpec spec = app().requestRun(RunRequest.apply("a")).build();
        Instant before = scene.fake.clock().instant();

        assertThat(scene.step(spec).status()).isEqualTo(SyncStatus.IN_PROGRESS);
        assertThat(Duration.between(before, scene.fake.clock().instant())).isLessThan(Duration.ofSeconds(1));

        scene.fake.advance(Duration.ofMinutes(1));
        SyncResult held = scene.step(spec);
        assertThat(held.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(held.message()).contains("waits for a person");

        scene.fake.person().confirm(held.details().get("runStatus.id").asString());
        scene.fake.advance(Duration.ofMinutes(1));
        assertThat(scene.step(spec).status()).isEqualTo(SyncStatus.DONE);
    }

    @Test
    void eachRequestKeyStartsOneRunOfItsType() {
        scene.createConfigured(app().autoApply(true));
        for (RunRequest request :
                List.of(RunRequest.apply("a"), RunRequest.refresh("b"), RunRequest.plan("c", "1.8.5"))) {
            scene.sync(app().requestRun(request));
            scene.sync(app().requestRun(request));
        }
        assertThat(scene.runs()).hasSize(3);
        assertHas(scene.runs().get(2), "{plan-only: false, refresh-only: false, status: applied}");
        assertHas(scene.runs().get(1), "{refresh-only: true}");
        assertHas(scene.runs().get(0), "{plan-only: true, terraform-version: 1.8.5}");
    }

    @Test
    void theRunNewAnnotationStartsOnePlanEachTimeItTurnsTrue() {
        scene.createConfigured(app());
        for (String flag : List.of("false", "true", "true", "false", "true")) {
            scene.sync(manifest("").with("metadata.annotations", Map.of("workspace.app.terraform.io/run-new", flag)));
        }
        assertThat(scene.runs()).hasSize(2).allSatisfy(run -> assertHas(run, "{plan-only: true}"));

        Value unknown = manifest("")
                .with(
                        "metadata.annotations",
                        Map.of(
                                "workspace.app.terraform.io/run-new",
                                "true",
                                "workspace.app.terraform.io/run-type",
                                "destroy"));
        assertThatThrownBy(() -> WorkspaceSpec.fromManifest(unknown)).hasMessageContaining("run-type");
    }

    @Test
    void aCrashJustAfterCreatingARunDoesNotRepeatIt() {
        scene.createConfigured(app().autoApply(true));
        WorkspaceSpec.Builder spec = app().requestRun(RunRequest.apply("a"));
        assertThatThrownBy(() -> scene.sync
                        .plan(spec.build(), new CrashingStore(scene.store, 1))
                        .apply())
                .isInstanceOf(CrashingStore.Crash.class);
        assertThat(scene.runs()).hasSize(1);

        assertThat(scene.sync(spec).status()).isEqualTo(SyncStatus.DONE);
        assertThat(scene.runs()).hasSize(1);
    }

    @Test
    void aLostReplyDoesNotRepeatARun() {
        scene.createConfigured(app().autoApply(true));
        scene.fake.inject(Fault.dropReply().on("POST", "/runs"));
        assertThat(scene.sync(app().requestRun(RunRequest.apply("a"))).status()).isEqualTo(SyncStatus.DONE);
        assertThat(scene.runs()).hasSize(1);
    }

    @Test
    void anErroredRunIsRetriedAsOftenAsAskedAndThenReported() {
        scene.createConfigured(app().autoApply(true));
        scene.fake.script(
                "app",
                RunScript.planError("Throttled"),
                RunScript.applyError("Throttled"),
                RunScript.planError("No quota"));
        WorkspaceSpec.Builder spec = app().firstRun(true).maxRetries(2);

        SyncResult result = scene.sync(spec);

        assertThat(result.status()).isEqualTo(SyncStatus.FAILED);
        assertThat(result.message()).contains("errored", "No quota", "/runs/run-");
        assertThat(scene.sync(spec).status()).isEqualTo(SyncStatus.FAILED);
        assertThat(scene.runs()).hasSize(3);

        scene.personRuns();
        assertThat(scene.sync(spec).status()).isEqualTo(SyncStatus.DONE);
    }

    @Test
    void aDiscardedRunIsNotRetried() {
        scene.createConfigured(app());
        WorkspaceSpec.Builder spec = app().firstRun(true).maxRetries(2);
        scene.fake
                .person()
                .discard(scene.sync(spec).details().get("runStatus.id").asString());
        scene.fake.advance(Duration.ofMinutes(1));

        assertThat(scene.sync(spec).message()).contains("ended as discarded");
        assertThat(scene.runs()).hasSize(1);
    }

    @Test
    void aRunQueuedBehindAPersonIsBlockedRatherThanAwaited() {
        scene.createConfigured(app());
        WorkspaceSpec.Builder spec = app().requestRun(RunRequest.apply("a"));
        scene.fake.person().lock(scene.id());
        assertThat(scene.sync(spec).message()).contains("queued behind a lock");

        scene.fake.person().unlock(scene.id());
        String held = scene.sync(spec).details().get("runStatus.id").asString();
        SyncResult next = scene.sync(app().requestRun(RunRequest.apply("b")));
        assertThat(next.status()).isEqualTo(SyncStatus.BLOCKED);
        assertThat(next.message()).contains("queued behind " + held);
    }

    @Test
    void waitingHasADeadline() {
        scene.createConfigured(app());
        scene.fake.script("app", RunScript.succeeds().pausesAt("planning"));
        assertThatThrownBy(() -> scene.sync(app().firstRun(true))).hasMessageContainingAll("after 1h", "is planning");
    }

    @Test
    void outputsAreSplitAndKeepTheirDigits() {
        scene.createConfigured(app().autoApply(true));
        scene.fake.script(
                "app",
                RunScript.succeeds()
                        .output("name", "a \"b\"")
                        .output("big", new BigDecimal("12345678901234567890"))
                        .output("zones", List.of("a", true))
                        .sensitiveOutput("password", "hunter2"));

        Outputs outputs = scene.sync.outputs(scene.sync(app().firstRun(true)));

        assertThat(outputs.filter(output -> !output.isSensitive()))
                .extracting(Output::text)
                .containsExactly("12345678901234567890", "a \"b\"", "[\"a\",true]");
        assertThat(outputs.get("password").secret()).isEqualTo(Secret.of("hunter2"));
        assertThat(outputs.toString()).doesNotContain("hunter2");
    }

    private static WorkspaceSpec.Builder withRegion(String region) {
        return app().autoApply(true).terraformVariables(List.of(VariableSpec.of("region", region)));
    }
}
