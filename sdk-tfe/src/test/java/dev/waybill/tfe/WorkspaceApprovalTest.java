package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceApprovalTest extends RunTestBase {

    private static UnitRequest approving(UnitResult held) {
        return UnitRequest.apply(Approval.ofPlan(held.plan().orElseThrow().id()));
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, false", "true, true", "false, true"})
    void aHeldPlanSurvivesARestartAndIsTheOneApplied(boolean withCheckpoint, boolean saved) {
        tfe.workspaces()
                .update(workspace, WorkspaceOptions.builder().autoApply(true).build());
        WorkspaceUnit.Builder unit =
                unit().source(Source.of(ROOT)).savePlan(saved).inputs(Inputs.of(Map.of("key", Secret.of("hunter2"))));

        UnitResult held = unit.build().run(HOLD.withListener(events::add));
        assertThat(held.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(events)
                .filteredOn(event -> event.kind().equals(ProgressEvent.Kind.NEEDS_PERSON))
                .singleElement()
                .asString()
                .contains(held.url().orElseThrow().toString());
        assertThat(held.checkpoint().orElseThrow()).doesNotContain("hunter2");
        fake.advance(Duration.ofDays(3));
        UnitResult applied = unit.build().run(withCheckpoint ? approving(held).resuming(held) : approving(held));

        assertThat(applied.runId()).isEqualTo(held.runId());
        assertThat(runStatuses()).containsExactly("applied");
    }

    @ParameterizedTest
    @CsvSource({
        "input, true",
        "input, false",
        "secret, true",
        "secret, false",
        "source, true",
        "source, false",
        "upload, true",
        "upload, false",
        "variable, true",
        "variable, false"
    })
    void anyChangeVoidsAHeldPlanAndItsApproval(String changed, boolean withCheckpoint) {
        FileSet edited = FileSet.builder().add("main.tf", "# edited").build();
        WorkspaceUnit.Builder unit = unit().inputs(Inputs.of(Map.of("size", 1, "key", Secret.of("a"))));
        UnitResult held = (changed.equals("source") ? unit.source(Source.of(ROOT)) : unit)
                .build()
                .run(HOLD);
        switch (changed) {
            case "input" -> unit.inputs(Inputs.of(Map.of("size", 2, "key", Secret.of("a"))));
            case "secret" -> unit.inputs(Inputs.of(Map.of("size", 1, "key", Secret.of("b"))));
            case "source" -> unit.source(Source.of(edited));
            case "variable" ->
                tfe.variables()
                        .create(
                                workspace,
                                VariableOptions.env("REGION").value("eu").build());
            default -> fake.uploadConfiguration(workspace, edited);
        }

        UnitResult again = unit.build().run(withCheckpoint ? approving(held).resuming(held) : approving(held));

        assertThat(again.message()).contains("but the plan is now");
        assertThat(runStatuses()).containsExactly("discarded", "planned");
    }

    @Test
    void anUnattendedRunReplacesAHeldOneThatNobodyWouldConfirm() {
        unit().build().run(HOLD);

        unit().build().start(APPLY);

        assertThat(runStatuses()).containsExactly("discarded", "applied");
    }

    @Test
    void aRunOfAnotherUserIsNotTakenOverForItsTag() {
        try (TfeClient other = TfeClient.builder()
                .address(fake.address())
                .token(fake.person().token())
                .build()) {
            UnitResult theirs = WorkspaceUnit.builder(other, workspace).build().start(HOLD);
            fake.advance(Duration.ofMinutes(1));

            assertThat(unit().build().step(APPLY).runId()).isPresent().isNotEqualTo(theirs.runId());
        }
        assertThat(runStatuses()).containsExactly("planned", "pending");
    }

    @Test
    void anotherPersonsHeldRunIsReportedAndLeftAlone() {
        String theirs = fake.person().queueRun(workspace);
        fake.advance(Duration.ofMinutes(1));

        unit().build().step(APPLY.withListener(events::add));

        assertThat(events.get(0).message()).contains("waits for a person").endsWith(theirs);
        assertThat(runStatuses()).containsExactly("planned", "pending");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesDestructionWhetherOrNotTheTokenMayReadThePlan(boolean admin) {
        fake.script(
                "app",
                RunScript.succeeds().creates("db.main"),
                RunScript.succeeds().replaces("db.main"));
        if (!admin) {
            fake.inject(Fault.status(404).on("GET", "/plans/*/json-output").times(Integer.MAX_VALUE));
        }
        UnitRequest careful = UnitRequest.apply(Approval.refusingDestruction());
        unit().build().run(careful);

        UnitResult result = unit().build().run(careful);

        assertThat(result.status()).isEqualTo(UnitStatus.REJECTED);
        assertThat(result.message()).isEqualTo("the plan would destroy 1 resource: db.main");
        assertThat(runStatuses()).containsExactly("applied", "discarded");
    }

    @Test
    void neverOverridesAndCopesWithAPersonWhoOverridesAndConfirmsBetweenPolls() {
        fake.script("app", RunScript.succeeds().policySoftFails());
        UnitResult held = unit().build().run(APPLY);
        assertThat(held.message()).contains("policy_override: a person must override the policy 'scripted'");

        fake.person().override(held.runId().orElseThrow());
        fake.advance(Duration.ofMinutes(1));
        fake.person().confirm(held.runId().orElseThrow());
        fake.advance(Duration.ofMinutes(1));

        assertThat(unit().build().run(APPLY.resuming(held)).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(confirmations()).isEmpty();
    }

    @Test
    void canWaitForAPersonToConfirmOnThePage() {
        UnitResult result = unit().waitForPeople(true).build().run(HOLD.withListener(event -> {
            if (event.kind().equals(ProgressEvent.Kind.NEEDS_PERSON)) {
                fake.person()
                        .confirm(tfe.workspaces()
                                .read(workspace)
                                .currentRun()
                                .id()
                                .orElseThrow());
            }
        }));

        assertThat(result.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(confirmations()).isEmpty();
    }

    @Test
    void aFollowerOnlyWatchesByDefaultAndPollsAHeldRunWithOneRequest() {
        String run = fake.person().queueRun(workspace);
        fake.advance(Duration.ofMinutes(1));
        RunFollower follower = RunFollower.builder(tfe).build();
        UnitResult held = follower.step(run);
        fake.advance(Duration.ofDays(1));
        fake.clearRequests();

        assertThat(follower.step(held.checkpoint().orElseThrow()).plan()).isEqualTo(held.plan());
        assertThat(fake.requests()).hasSize(1);

        fake.person().discard(run);
        assertThat(follower.follow(run).status()).isEqualTo(UnitStatus.REJECTED);
    }
}
