package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunQueueTest extends RunTestBase {
    @Test
    void aRunThatIsBeingDiscardedIsNotTakenOver() {
        unit().build().run(UnitRequest.apply(plan -> Decision.reject("not today")));

        assertThat(unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void aRunBehindAPersonsLockWaitsForThemPastAnyDeadline() {
        fake.person().lock(workspace);
        String holder = tfe.workspaces()
                .read(workspace, WorkspaceInclude.LOCKED_BY)
                .lockedBy()
                .value()
                .orElseThrow()
                .name()
                .orElseThrow();

        UnitResult held = unit().build().run(APPLY);
        assertThat(held.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(held.message()).contains("a lock that " + holder + " holds");

        fake.advance(Duration.ofDays(1));
        fake.person().unlock(workspace);
        assertThat(unit().build().run(APPLY.resuming(held)).runId()).isEqualTo(held.runId());
        assertThat(runStatuses()).containsExactly("applied");
    }

    @Test
    void aRunBehindAPersonsHeldRunWaitsForThem() {
        String theirs = fake.person().queueRun(workspace);

        UnitResult held = unit().build().run(APPLY);

        assertThat(held.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(held.message()).endsWith(theirs);
    }

    @Test
    void aFailedTaskBeforeTheApplyWaitsForAPerson() {
        fake.script(
                "app",
                RunScript.succeeds()
                        .passesThrough("pre_apply_awaiting_decision")
                        .pausesAt("pre_apply_awaiting_decision"));

        assertThat(unit().build().run(APPLY).status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
    }

    @Test
    void aRunThatWasToApplyByItselfButMayNotWaitsForAPerson() {
        fake.person().queueRun(workspace);
        fake.advance(Duration.ofMinutes(1));

        unitThrough(Wiretap.replacing("\"auto-apply\":false", "\"auto-apply\":true"))
                .build()
                .step(APPLY.withListener(events::add));

        assertThat(events.get(0).kind()).isEqualTo(ProgressEvent.Kind.NEEDS_PERSON);
    }

    @Test
    void aRunThatItsCallerIsAboutToConfirmIsNotSuperseded() {
        UnitRequest first = UnitRequest.apply(Approval.refusingDestruction()).withInputs(inputsOf(1));
        UnitResult started = unit().build().step(first);
        fake.advance(Duration.ofSeconds(30));
        UnitResult second = unit().build().step(APPLY.withInputs(inputsOf(2)));

        assertThat(unit().build()
                        .run(first.resuming(started))
                        .outputs()
                        .get("id")
                        .text())
                .isEqualTo("1");
        assertThat(unit().build()
                        .run(APPLY.withInputs(inputsOf(2)).resuming(second))
                        .outputs()
                        .get("id")
                        .text())
                .isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunWhoseCallerHasGoneDoesNotBlockTheQueue(boolean followed) {
        unit().build().step(APPLY.withInputs(inputsOf(1)));

        if (followed) {
            unit().build().run(APPLY.withInputs(inputsOf(2)));
        } else {
            fake.advance(Duration.ofSeconds(30));
            unit().build().start(APPLY.withInputs(inputsOf(2)));
        }

        assertThat(runStatuses()).containsExactly("discarded", "applied");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStartedRunAppliesEvenIfTheUnitSavesPlans(boolean inherited) {
        tfe.workspaces()
                .update(
                        workspace,
                        WorkspaceOptions.builder().autoApply(inherited).build());
        WorkspaceUnit unit = unit().source(Source.of(ROOT))
                .savePlan(true)
                .inheritAutoApply(inherited)
                .build();

        UnitResult started = unit.start(inherited ? HOLD : APPLY);

        assertThat(runStatuses()).containsExactly("applied");
        assertThat(unit.run(APPLY.resuming(started)).runId()).isEqualTo(started.runId());
    }

    @Test
    void deletingWaitsForARunThatHoldsTheLock() {
        unit().build().run(APPLY);
        fake.script("app", RunScript.succeeds(), RunScript.noChanges());
        WorkspaceUnit unit = unitThrough(Wiretap.before("POST", ".*/safe-delete", () -> {
                    fake.person().queueRun(workspace);
                    fake.advance(Duration.ofSeconds(4));
                }))
                .build();

        unit.destroyAndDelete(DESTROY);

        assertThat(fake.requests("POST", "/workspaces/*/actions/safe-delete"))
                .map(RecordedRequest::status)
                .startsWith(409)
                .endsWith(204);
    }

    @Test
    void deletingDoesNotWaitForAPersonsLock() {
        fake.person().lock(workspace);

        assertThatThrownBy(() -> unit().build().destroyAndDelete(DESTROY)).isInstanceOf(ConflictException.class);
        assertThat(fake.requests("POST", "/workspaces/*/actions/safe-delete")).hasSize(1);
    }
}
