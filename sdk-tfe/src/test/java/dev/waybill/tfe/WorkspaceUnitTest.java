package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.policies.PolicyEnforcementLevel;
import dev.waybill.tfe.policies.PolicyKind;
import dev.waybill.tfe.policies.PolicyOptions;
import dev.waybill.tfe.policies.PolicySetOptions;
import dev.waybill.tfe.runtasks.RunTaskOptions;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.runtasks.WorkspaceRunTaskOptions;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceUnitTest extends RunTestBase {

    @Test
    void appliesAnUploadedSourceAndReturnsTypedOutputs() {
        fake.script(
                "app",
                RunScript.succeeds()
                        .creates("a.b")
                        .output("zones", List.of("x", "y"))
                        .sensitiveOutput("key", Map.of("n", 1)));

        UnitResult result =
                unit().source(Source.of(ROOT)).streamLogs(true).build().run(APPLY.withListener(events::add));

        assertThat(result.outputs())
                .isEqualTo(Outputs.of(Output.of("zones", List.of("x", "y")), Output.sensitive("key", Map.of("n", 1))));
        assertThat(result.plan().orElseThrow().summary()).isEqualTo(PlanSummary.of(1, 0, 0));
        assertThat(result.revision()).isEqualTo(Source.of(ROOT).revision());
        assertThat(result.url())
                .contains(URI.create(fake.address() + "/app/acme/workspaces/app/runs/"
                        + result.runId().orElseThrow()));
        assertThat(events)
                .filteredOn(event -> event.address().isPresent())
                .map(event -> event.kind().value())
                .containsExactly("planned_change", "apply_start", "apply_complete");
        assertThat(runStatuses()).containsExactly("applied");
    }

    @Test
    void aPhaseIsAnnouncedBeforeItsOwnLines() {
        fake.script("app", RunScript.succeeds().creates("a.b"));

        unit().streamLogs(true).build().run(APPLY.withListener(events::add));

        assertThat(events)
                .map(event -> event.address().isPresent()
                        ? event.kind().value()
                        : event.message().replaceAll(".* is ", ""))
                .containsSubsequence("planning", "planned_change", "applying", "apply_start", "applied");
    }

    @Test
    void planOnlyChangesNeitherStateNorConfiguration() {
        Optional<String> before =
                tfe.workspaces().read(workspace).currentConfigurationVersion().id();
        fake.script("app", RunScript.succeeds().creates("a.b"), RunScript.noChanges());
        WorkspaceUnit unit = unit().source(Source.of(ROOT)).build();

        UnitResult drifted = unit.run(UnitRequest.plan());

        assertThat(drifted.status()).isEqualTo(UnitStatus.PLANNED);
        assertThat(drifted.plan().orElseThrow().changes()).map(Object::toString).containsExactly("create a.b");
        assertThat(unit.run(UnitRequest.plan()).status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(tfe.workspaces()
                        .read(workspace)
                        .currentConfigurationVersion()
                        .id())
                .isEqualTo(before);
    }

    @Test
    void sendsRefreshOnlyAndTargets() {
        unit().refreshOnly(true)
                .targets(List.of("a.b"))
                .message("Nightly")
                .build()
                .start(APPLY);

        Value sent = fake.requests("POST", "/runs").get(0).json().get("data.attributes");
        assertThat(sent.get("message").asString()).startsWith("Nightly [waybill:");
        assertThat(sent.without("message"))
                .isEqualTo(Value.of(Map.of("refresh-only", true, "target-addrs", List.of("a.b"), "auto-apply", true)));
    }

    @Test
    void retriesFailuresWithBackoffAndThenReportsTerraformsWords() {
        fake.script(
                "app",
                RunScript.planError("first"),
                RunScript.succeeds().policyHardFails(),
                RunScript.planError("third"),
                RunScript.applyError("No quota"));
        WorkspaceUnit unit = unit().maxRetries(3)
                .retryBackoff(Duration.ofMinutes(1), Duration.ofMinutes(3))
                .build();

        RunException failure = failureOf(() -> unit.run(APPLY), RunException.Reason.FAILED);

        assertThat(failure).hasMessageContaining("the apply failed").hasMessageContaining("No quota");
        assertThat(failure.diagnostics()).map(Diagnostic::summary).containsExactly("No quota");
        List<RecordedRequest> created = fake.requests("POST", "/runs");
        assertThat(IntStream.range(1, created.size())
                        .mapToLong(i -> Duration.between(
                                        created.get(i - 1).time(),
                                        created.get(i).time())
                                .toMinutes()))
                .containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @CsvSource({"sentinel, hard-mandatory", "opa, mandatory"})
    void aRunThatAPolicyStopsNamesItAndNoOther(String kindName, String level) {
        PolicyKind kind = PolicyKind.of(kindName);
        String set = tfe.policySets()
                .create(
                        "acme",
                        PolicySetOptions.builder()
                                .name("rules")
                                .kind(kind)
                                .global(true)
                                .build())
                .id();
        for (String name : List.of("tags", "hint", "sizes")) {
            PolicyOptions.Builder policy = PolicyOptions.builder()
                    .name(name)
                    .kind(kind)
                    .enforcementLevel(PolicyEnforcementLevel.of(name.equals("hint") ? "advisory" : level))
                    .policySetIds(List.of(set));
            if (kind.equals(PolicyKind.OPA)) {
                policy.query("data.rules.deny");
            }
            tfe.policies()
                    .createAndUpload("acme", policy.build(), "# fake-tfe: " + (name.equals("sizes") ? "pass" : "fail"));
        }

        assertThat(failureOf(() -> unit().build().run(APPLY), RunException.Reason.FAILED))
                .hasMessageContaining("it failed the policy 'tags'.");
    }

    @Test
    void aRunThatATaskStopsNamesIt() {
        String task = tfe.runTasks()
                .create(
                        "acme",
                        RunTaskOptions.builder()
                                .name("scan")
                                .url("http://127.0.0.1:1")
                                .category("task")
                                .build())
                .id();
        tfe.workspaceRunTasks()
                .create(
                        workspace,
                        task,
                        WorkspaceRunTaskOptions.builder()
                                .enforcementLevel(TaskEnforcementLevel.MANDATORY)
                                .build());
        fake.script("app", RunScript.succeeds().taskFails());

        assertThat(failureOf(() -> unit().build().run(APPLY), RunException.Reason.FAILED))
                .hasMessageContaining("it failed the run task 'scan'.");
    }

    @Test
    void retriesAPlanThatSoftFailsAPolicyButNotACancelledRun() {
        fake.script(
                "app",
                RunScript.succeeds().policySoftFails(),
                RunScript.succeeds(),
                RunScript.succeeds().pausesAt("planning"));
        WorkspaceUnit unit = unit().maxRetries(2).build();
        assertThat(unit.run(UnitRequest.plan()).status()).isEqualTo(UnitStatus.PLANNED);

        UnitResult started = unit.start(APPLY);
        fake.advance(Duration.ofMinutes(1));
        fake.person().cancel(started.runId().orElseThrow());

        failureOf(() -> unit.run(APPLY.resuming(started)), RunException.Reason.CANCELED);
        assertThat(fake.requests("POST", "/runs")).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"false, applying", "true, canceled"})
    void theCallerChoosesWhetherATimeoutCancels(boolean cancel, String status) {
        fake.script("app", RunScript.succeeds().pausesAt("applying"));

        failureOf(
                () -> unit().cancelOnTimeout(cancel).build().run(APPLY.withTimeout(Duration.ofMinutes(1))),
                RunException.Reason.TIMED_OUT);

        assertThat(runStatuses()).containsExactly(status);
    }

    @Test
    void interruptionLeavesTheRunToBeFollowedAgain() {
        RunException stopped = failureOf(
                () -> unit().build()
                        .run(APPLY.withListener(event -> Thread.currentThread().interrupt())),
                RunException.Reason.INTERRUPTED);
        assertThat(Thread.interrupted()).isTrue();

        RunFollower follower =
                RunFollower.builder(tfe).approval(Approval.automatic()).build();
        assertThat(follower.follow(stopped.runId().orElseThrow()).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void stepsNeverSleepAndAPollIsOneRequest() {
        fake.script("app", RunScript.succeeds().output("o", 1));
        List<Integer> requestsPerStep = new ArrayList<>();
        UnitResult result = unit().build().step(APPLY);
        while (result.status().equals(UnitStatus.RUNNING)) {
            fake.advance(result.retryAfter().orElseThrow());
            fake.clearRequests();
            Instant before = fake.clock().instant();
            result = unit().build().step(APPLY.resuming(result));
            assertThat(fake.clock().instant()).isEqualTo(before);
            if (result.message().matches(".* is (pending|plan|apply).*")) {
                requestsPerStep.add(fake.requests().size());
            }
        }

        assertThat(result.outputs().get("o").text()).isEqualTo("1");
        assertThat(requestsPerStep).hasSizeGreaterThan(3).containsOnly(1);
    }

    static Stream<Fault> lostReplies() {
        return Stream.of(Fault.dropReply(), Fault.proxyError(504).afterActing());
    }

    @ParameterizedTest
    @MethodSource("lostReplies")
    void aLostReplyNeverYieldsASecondRunOrConfirmation(Fault fault) {
        fake.inject(fault.on("POST", "/runs").times(2));
        fake.inject(fault.on("POST", "/runs/*/actions/apply"));
        fake.inject(Fault.status(503).on("GET", "/workspaces/*/runs").times(8));

        assertThat(unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(unit().build().run(UnitRequest.plan()).status()).isEqualTo(UnitStatus.PLANNED);

        assertThat(fake.requests("POST", "/runs")).hasSize(2);
        assertThat(confirmations()).hasSize(1);
    }

    @Test
    void anUploadWhoseReplyIsLostStillRuns() {
        fake.inject(Fault.dropReply().on("PUT", "/**"));

        assertThat(unit().source(Source.of(ROOT)).build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(fake.requests("PUT", "/**")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrashBeforeTheCheckpointIsSavedYieldsNoSecondRun(boolean locked) {
        if (locked) {
            fake.person().lock(workspace);
        }
        UnitResult lost = unit().build().step(APPLY);
        fake.advance(Duration.ofSeconds(5));

        assertThat(unit().build().step(APPLY).runId()).isPresent().isEqualTo(lost.runId());
    }

    @Test
    void aKeyFindsItsRunEvenAfterItHasEnded() {
        Optional<String> first =
                unit().idempotencyKey("generation-1").build().run(APPLY).runId();

        assertThat(unit().idempotencyKey("generation-1").build().start(APPLY).runId())
                .isEqualTo(first);
        assertThat(unit().idempotencyKey("generation-2").build().start(APPLY).runId())
                .isNotEqualTo(first);
    }

    @Test
    void aRefusalWhilePollingEndsTheWaitAtOnce() {
        fake.inject(Fault.status(401).on("GET", "/runs/*").skipping(2).times(Integer.MAX_VALUE));

        assertThat(failureOf(() -> unit().build().run(APPLY), RunException.Reason.REFUSED))
                .hasCauseInstanceOf(UnauthorizedException.class);
        assertThat(fake.requests("GET", "/runs/*")).hasSize(3);
    }

    @Test
    void aSensitiveInputStaysSensitiveAndOverwritesNothingOfOthers() {
        fake.script("app", RunScript.succeeds(), RunScript.planError("hunter3 is too short"));
        WorkspaceUnit unit = unit().build();
        unit.run(APPLY.withInputs(Inputs.of(Map.of("password", Secret.of("hunter2"), "name", "${x}"))));

        assertThatThrownBy(() -> unit.run(APPLY.withInputs(Inputs.of(Map.of("password", Secret.of("hunter3"))))))
                .hasMessageContaining("[secret] is too short")
                .hasMessageNotContaining("hunter3");
        assertThat(fake.requests("POST", "/runs"))
                .map(RecordedRequest::body)
                .noneMatch(body -> body.contains("hunter"));
        assertThat(fake.requests("POST", "/runs").get(0).json().get("data.attributes.variables"))
                .isEqualTo(Value.of(List.of(Map.of("key", "name", "value", "\"$${x}\""))));
        assertThat(tfe.variables().list(workspace).toList()).singleElement().matches(Variable::sensitive);

        tfe.variables()
                .create(
                        workspace,
                        VariableOptions.terraform("theirs").value("x").build());
        assertThatThrownBy(() -> unit.run(APPLY.withInputs(Inputs.of(Map.of("theirs", Secret.of("y"))))))
                .hasMessageContaining("'theirs' that Waybill did not make");
    }

    @Test
    void refusesACheckpointFromANewerVersion() {
        assertThatThrownBy(() -> unit().build().step(APPLY.withCheckpoint("{\"version\":2}")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("upgrade Waybill");
    }
}
