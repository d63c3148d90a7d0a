package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunIdempotencyTest extends RunTestBase {

    @Test
    void oneKeyKeepsThePlanTheApplyAndTheDestroyApart() {
        WorkspaceUnit unit = unit().idempotencyKey("release-1").build();

        assertThat(unit.run(UnitRequest.plan()).status()).isEqualTo(UnitStatus.PLANNED);
        assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        UnitResult destroyed = unit.run(DESTROY);

        assertThat(destroyed.plan().orElseThrow().isDestroy()).isTrue();
        assertThat(unit.run(DESTROY).runId()).isEqualTo(destroyed.runId());
        assertThat(fake.requests("POST", "/runs")).hasSize(3);
    }

    @Test
    void anApprovalToApplyNeverConfirmsADestroyWithTheSameKey() {
        unit().build().run(APPLY);
        WorkspaceUnit unit = unit().idempotencyKey("release-1").build();
        unit.run(UnitRequest.destroy(Approval.manual()));

        unit.step(APPLY);

        assertThat(runStatuses()).containsExactly("applied", "planned", "pending");
    }

    @Test
    void aKeyIsRefusedForOtherInputs() {
        WorkspaceUnit unit = unit().idempotencyKey("release-1").build();
        unit.run(HOLD.withInputs(Inputs.of(Map.of("size", 1))));

        assertThat(failureOf(
                        () -> unit.run(APPLY.withInputs(Inputs.of(Map.of("size", 2)))), RunException.Reason.NO_RUN))
                .hasMessageContaining("new key");
        assertThat(runStatuses()).containsExactly("planned");
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "true, 600", "false, 1", "false, 600"})
    void aStepWhoseCheckpointWasNeverSavedIsNotRepeated(boolean uploads, int secondsDown) {
        fake.script("app", uploads ? RunScript.noChanges() : RunScript.succeeds());
        WorkspaceUnit unit = (uploads ? unit().source(Source.of(ROOT)) : unit()).build();
        UnitRequest saved = uploads ? APPLY.resuming(unit.step(APPLY)) : APPLY;
        fake.advance(Duration.ofSeconds(5));
        UnitResult neverSaved = unit.step(saved);
        fake.advance(Duration.ofSeconds(secondsDown));

        assertThat(unit.step(saved).runId()).isPresent().isEqualTo(neverSaved.runId());
    }

    @Test
    void twoCallersFromOneCheckpointApplyOnce() {
        WorkspaceUnit unit = unit().source(Source.of(ROOT)).build();
        UnitRequest saved = APPLY.resuming(unit.step(APPLY));
        fake.advance(Duration.ofSeconds(5));
        WorkspaceUnit overtaken = unitThrough(Wiretap.before("POST", "/runs", () -> unit.step(saved)))
                .source(Source.of(ROOT))
                .build();

        assertThat(overtaken.run(saved).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(runStatuses()).containsExactly("applied", "discarded");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void repeatingAStepFromAnOlderCheckpointMakesNoSecondRun(boolean keyed) {
        WorkspaceUnit.Builder builder = unit().source(Source.of(ROOT));
        WorkspaceUnit unit = (keyed ? builder.idempotencyKey("release-1") : builder).build();
        fake.inject(Fault.status(503).on("GET", "/configuration-versions/*").times(Integer.MAX_VALUE));
        UnitResult uploading = unit.step(APPLY);
        assertThat(uploading.runId()).isEmpty();
        fake.clearFaults();
        fake.advance(Duration.ofMinutes(1));
        UnitResult neverSaved = unit.step(APPLY.resuming(uploading));
        fake.advance(Duration.ofSeconds(5));

        assertThat(unit.step(APPLY.resuming(uploading)).runId()).isPresent().isEqualTo(neverSaved.runId());
    }
}
