package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static dev.waybill.tfe.sync.KindFixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.terraform.Outputs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ModuleSyncTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    private final String workspace = world.fake.createWorkspace("network", Map.of("auto-apply", true));

    private static ModuleSpec.Builder vpc() {
        return ModuleSpec.builder(ORG, Ref.byName("network"), "acme/vpc/aws").version("1.0.0");
    }

    private static ModuleSpec.Builder destroyed() {
        return vpc().deletionPolicy(DeletionPolicy.DESTROY);
    }

    private List<Run> runs() {
        return world.tfe.runs().list(workspace).toList();
    }

    @Test
    void runsOnceAndGivesTheOutputs() {
        world.fake.script("network", RunScript.succeeds().output("id", "vpc-1").sensitiveOutput("key", "hush"));
        ModuleSpec spec = vpc().output("id").sensitiveOutput("key").build();

        SyncResult result = world.sync(spec);

        assertThat(result.details().get("run.status").asString()).isEqualTo("applied");
        Outputs outputs = TfeSync.of(world.tfe).outputs(result);
        assertThat(outputs.nonSensitive().asStringMap()).isEqualTo(Map.of("id", "vpc-1"));
        assertThat(outputs.get("key").secret()).isEqualTo(Secret.of("hush"));
        assertThat(world.writesOf(() -> world.sync(spec))).isEmpty();
        assertThat(world.fake.requests()).hasSize(1);
    }

    @Test
    void onlyAChangeToTheConfigurationOrTheRestartMarkRunsAgain() {
        world.sync(vpc().build());
        world.sync(destroyed().maxRetries(2).build());
        assertThat(runs()).hasSize(1);

        world.sync(vpc().version("1.1.0").build());
        world.sync(vpc().version("1.1.0").restartedAt("noon").build());

        assertThat(runs()).hasSize(3);
    }

    @Test
    void aStepDoesNotWaitForTheUploadAndTheNextCarriesOnFromIt() {
        try (KindFixture slow = new KindFixture(FakeTfe.builder().stepTime(Duration.ofSeconds(5)))) {
            slow.fake.createWorkspace("network", Map.of("auto-apply", true));
            Instant before = slow.fake.clock().instant();

            SyncResult first =
                    TfeSync.of(slow.tfe).plan(vpc().build(), slow.store).apply();

            assertThat(first).hasToString("in-progress: The server has not taken the apply run yet.");
            assertThat(slow.fake.clock().instant()).isEqualTo(before);
            assertThat(slow.writesOf(() -> slow.sync(vpc().build())))
                    .singleElement()
                    .asString()
                    .endsWith("/runs");
        }
    }

    @Test
    void aRunIsLeftForAPersonToConfirm() {
        world.tfe
                .workspaces()
                .update(workspace, WorkspaceOptions.builder().autoApply(false).build());

        SyncResult waiting = world.sync(vpc().build());
        assertThat(waiting.status()).isEqualTo(SyncStatus.BLOCKED);
        world.fake.person().confirm(waiting.details().get("run.id").asString());

        assertThat(world.sync(vpc().build()).status()).isEqualTo(SyncStatus.DONE);
    }

    @Test
    void anErroredRunIsRetriedOnlyWhenAskedTo() {
        world.fake.script("network", RunScript.planError("No credentials"), RunScript.planError("Still none"));

        assertThat(world.sync(vpc().build()).message()).contains("No credentials");
        assertThat(world.sync(vpc().restartedAt("again").maxRetries(1).build()).status())
                .isEqualTo(SyncStatus.DONE);
        assertThat(runs()).hasSize(3);
    }

    @Test
    void aPersonsSuccessfulRerunMendsAFailure() {
        world.fake.script("network", RunScript.planError("No credentials"), RunScript.planError("Still none"));
        world.sync(vpc().build());
        world.fake.person().queueRun(workspace);
        assertThat(world.sync(vpc().build()).status()).isEqualTo(SyncStatus.FAILED);

        String rerun = world.fake.person().queueRun(workspace);
        world.tfe
                .runs()
                .create(workspace, RunOptions.builder().refreshOnly(true).build());

        SyncResult result = world.sync(vpc().build());
        assertThat(result).hasToString("done");
        assertThat(result.details().get("run.id").asString()).isEqualTo(rerun);
    }

    @Test
    void soItDoesOnAServerThatIgnoresIncludes() {
        world.fake.script("network", RunScript.planError("No credentials"));
        Interceptor ignoring = chain -> chain.proceed(chain.request()
                .newBuilder()
                .url(chain.request()
                        .url()
                        .newBuilder()
                        .removeAllQueryParameters("include")
                        .build())
                .build());
        try (TfeClient tfe = world.client(world.fake.token(), ignoring)) {
            TfeSync sync = TfeSync.of(tfe);
            assertThat(sync.sync(vpc().build(), world.store, Duration.ofHours(1))
                            .status())
                    .isEqualTo(SyncStatus.FAILED);
            world.fake.person().queueRun(workspace);

            assertThat(sync.sync(vpc().build(), world.store, Duration.ofHours(1)))
                    .hasToString("done");
        }
    }

    @Test
    void aRunOfAnotherConfigurationMendsNothingAndIsLookedAtOnce() {
        world.fake.script("network", RunScript.planError("No credentials"));
        world.sync(vpc().build());
        world.fake.uploadConfiguration(
                workspace, FileSet.builder().add("main.tf", "").build());
        world.fake.person().queueRun(workspace);

        assertThat(world.sync(vpc().build()).status()).isEqualTo(SyncStatus.FAILED);
        assertThat(world.writesOf(() -> world.sync(vpc().build()))).isEmpty();
        assertThat(world.fake.requests()).hasSize(1);
    }

    @Test
    void aPersonsDestroyMendsAFailedOne() {
        world.sync(destroyed().build());
        world.fake.script("network", RunScript.applyError("Bucket not empty"));
        world.delete(destroyed().build());
        world.tfe.runs().create(workspace, RunOptions.builder().destroy(true).build());

        assertThat(world.delete(destroyed().build())).hasToString("done");
    }

    @Test
    void aDecisionBeforeTheApplyWaitsForAPersonAndNeedsNoAgent() {
        String status = "pre_apply_awaiting_decision";
        world.fake.script("network", RunScript.succeeds().passesThrough(status).pausesAt(status));

        assertThat(world.sync(vpc().build()).toString()).startsWith("blocked").contains(status);
        assertThat(Autoscaling.builder(0, 1).build().requiredAgents(runs())).isZero();
    }

    @Test
    void aRequestForARunThatNeverArrivedIsMadeAgainWithoutAPerson() {
        world.fake.inject(Fault.dropRequest().on("POST", "/runs"));

        assertThat(world.sync(vpc().build())).hasToString("done");
        assertThat(runs()).hasSize(1);
    }

    @TestFactory
    Stream<DynamicTest> aLostReplyToAnyRequestMakesNoSecondRun() {
        return IntStream.range(0, 12)
                .mapToObj(request -> dynamicTest("request " + request, () -> {
                    try (KindFixture fresh = new KindFixture()) {
                        String id = fresh.fake.createWorkspace("network", Map.of("auto-apply", true));
                        fresh.fake.inject(Fault.dropReply().skipping(request).times(100));
                        fresh.stepThatMayFail(vpc().build(), fresh.store);
                        fresh.fake.clearFaults();

                        assertThat(fresh.sync(vpc().build()).status()).isEqualTo(SyncStatus.DONE);
                        assertThat(fresh.tfe.runs().list(id).toList()).hasSize(1);
                    }
                }));
    }

    @Test
    void destroyingRunsOneDestroyAndKeepsTheWorkspace() {
        world.sync(destroyed().build());

        assertThat(world.delete(destroyed().build()).status()).isEqualTo(SyncStatus.DONE);

        assertThat(runs()).extracting(Run::isDestroy).containsExactly(true, false);
        assertThat(world.store.load()).isEqualTo(SyncState.empty());
    }

    @Test
    void deletionDestroysNothingByDefault() {
        world.sync(vpc().build());

        assertThat(world.writesOf(() -> world.delete(vpc().build()))).isEmpty();
    }

    @Test
    void aModuleThatNeverRanDoesNotDestroyWhatOthersMade() {
        world.fake.uploadConfiguration(
                workspace, FileSet.builder().add("main.tf", "").build());
        world.fake.person().queueRun(workspace);
        world.fake.inject(Fault.status(403).on("POST", "/workspaces/" + workspace + "/configuration-versions"));
        assertThatThrownBy(() -> world.sync(destroyed().build())).isInstanceOf(WaybillException.class);

        assertThat(world.writesOf(() -> world.delete(destroyed().build()))).isEmpty();
    }

    @Test
    void aRunWhoseIdWasNeverLearntIsStillDestroyed() {
        SyncPlan plan = TfeSync.of(world.tfe).plan(destroyed().build(), forgettingRuns(world.store));
        plan.apply();

        world.delete(destroyed().build());

        assertThat(runs()).extracting(Run::isDestroy).containsExactly(true, false);
    }

    @Test
    void aDestroyThatIsUnderWayIsFollowed() {
        world.sync(destroyed().build());
        world.fake.script("network", RunScript.succeeds().pausesAt("applying"));
        String theirs = world.tfe
                .runs()
                .create(workspace, RunOptions.builder().destroy(true).build())
                .id();

        SyncResult step = TfeSync.of(world.tfe)
                .planDeletion(destroyed().build(), world.store)
                .apply();

        assertThat(step.details().get("destroyRun.id").asString()).isEqualTo(theirs);
        assertThat(runs()).hasSize(2);
    }

    @Test
    void anEarlierDestroyDoesNotStandInWhileOurApplyIsStillQueued() {
        world.fake.uploadConfiguration(
                workspace, FileSet.builder().add("main.tf", "").build());
        world.tfe.runs().create(workspace, RunOptions.builder().destroy(true).build());
        world.fake.person().lock(workspace);
        TfeSync sync = TfeSync.of(world.tfe);
        sync.plan(destroyed().build(), world.store).apply();

        assertThat(sync.planDeletion(destroyed().build(), world.store).apply().status())
                .isEqualTo(SyncStatus.IN_PROGRESS);
        assertThat(runs()).extracting(Run::isDestroy).containsExactly(true, false, true);
    }

    @Test
    void aFailedDestroyIsTriedAgainOnANewRestartMark() {
        world.sync(destroyed().build());
        world.fake.script("network", RunScript.applyError("Bucket not empty"));

        assertThat(world.delete(destroyed().build()).status()).isEqualTo(SyncStatus.FAILED);
        assertThat(world.writesOf(() -> world.delete(destroyed().build()))).isEmpty();

        assertThat(world.delete(destroyed().restartedAt("emptied").build()).status())
                .isEqualTo(SyncStatus.DONE);
    }

    @Test
    void anotherWorkspaceGetsTheModuleAndTheFirstKeepsItsResources() {
        world.sync(destroyed().build());
        String other = world.fake.createWorkspace("other", Map.of("auto-apply", true));

        world.sync(ModuleSpec.builder(ORG, Ref.byId(other), "acme/vpc/aws")
                .version("1.0.0")
                .build());

        assertThat(world.tfe.runs().list(other).toList()).hasSize(1);
        assertThat(runs()).hasSize(1);
    }

    @Test
    void theRootGoesInTheWorkspacesWorkingDirectory() {
        List<String> uploaded = new ArrayList<>();
        FakeTfe.Builder server = FakeTfe.builder().defaultScript(run -> {
            uploaded.addAll(run.files().paths());
            return RunScript.noChanges();
        });
        try (KindFixture fresh = new KindFixture(server)) {
            fresh.fake.createWorkspace("network", Map.of("working-directory", "envs/live/"));
            fresh.sync(vpc().build());
        }

        assertThat(uploaded).as("the files in the working directory").containsExactly("main.tf.json");
    }

    @Test
    void aSourceStaysText() {
        String source = "git::https://git.invalid/a\"\n}\nresource \"x\" \"y\" {";

        Value root = Json.parse(ModuleSpec.builder(ORG, Ref.byName("network"), source)
                .variable("cidr")
                .build()
                .configuration()
                .toJson());

        assertThat(root.asMap()).containsOnlyKeys("variable", "module");
        assertThat(root.get("module.this").asStringMap()).isEqualTo(Map.of("source", source, "cidr", "${var.cidr}"));
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        Value manifest = manifest("Module", """
                name: a b
                workspace: {}
                module: {version: " "}
                variables: [{name: "x = file(y)"}, {name: count}]
                outputs: [{name: id}, {name: id}]
                """);

        assertThatThrownBy(() -> ModuleSpec.fromManifest(manifest))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "spec.name",
                        "spec.workspace",
                        "module.source",
                        "module.version",
                        "variables[0].name",
                        "variables[1].name",
                        "outputs[1]");
    }

    /** Drops any save that names a run, like a process that is killed just after starting one. */
    private static SyncStore forgettingRuns(SyncStore store) {
        return new SyncStore() {
            @Override
            public SyncState load() {
                return store.load();
            }

            @Override
            public void save(SyncState state) {
                if (!state.toJson().contains("\"run-")) {
                    store.save(state);
                }
            }
        };
    }
}
