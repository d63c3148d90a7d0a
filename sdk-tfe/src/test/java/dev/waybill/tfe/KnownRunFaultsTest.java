package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users of other tools that drive workspace runs have been hit by. */
class KnownRunFaultsTest extends RunTestBase {

    @ParameterizedTest
    @ValueSource(strings = {"planned", "post_plan_running", "cost_estimating", "policy_checking"})
    void doesNotConfirmWhileACheckIsStillToCome(String status) {
        fake.script(
                "app",
                RunScript.succeeds()
                        .taskPasses()
                        .costEstimate(BigDecimal.TEN)
                        .policyPasses()
                        .pausesAt(status));

        RunException waited = failureOf(
                () -> unit().build().run(APPLY.withTimeout(Duration.ofMinutes(2))), RunException.Reason.TIMED_OUT);
        assertThat(waited).hasMessageContaining("is " + status);
        assertThat(confirmations()).isEmpty();

        fake.resume(waited.runId().orElseThrow());
        assertThat(unit().build()
                        .run(APPLY.withCheckpoint(waited.checkpoint().orElseThrow()))
                        .status())
                .isEqualTo(UnitStatus.APPLIED);
        assertThat(confirmations()).map(RecordedRequest::status).containsExactly(202);
    }

    @Test
    void keepsFollowingAfterARefusedConfirmation() {
        fake.inject(Fault.status(409, "transition not allowed").on("POST", "/runs/*/actions/apply"));

        assertThat(unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(confirmations()).map(RecordedRequest::status).containsExactly(409, 202);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fetching_completed", "tf_policy_checked", "invented_next_year"})
    void treatsEveryStatusThatIsNotFinalAsStillGoing(String status) {
        fake.script("app", RunScript.succeeds().passesThrough(status).policyPasses());

        assertThat(unit().build().run(APPLY.withListener(events::add)).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(events).anyMatch(event -> event.message().endsWith(" is " + status));
    }

    @Test
    void waitsForANewWorkspacesConfigurationWithinALimit() {
        Fault processing = Fault.status(422, "Configuration version is still being processed")
                .on("POST", "/runs");
        fake.inject(processing.times(3));
        assertThat(unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);

        fake.inject(processing.times(Integer.MAX_VALUE));
        assertThat(failureOf(
                        () -> unit().pollInterval(Duration.ofMinutes(1)).build().run(APPLY),
                        RunException.Reason.NO_RUN))
                .hasMessageContaining("after 5m")
                .hasMessageContaining("still being processed");
        assertThat(runStatuses()).containsExactly("applied");
    }

    @Test
    void fireAndForgetReturnsOnceTheRunExists() {
        Instant before = fake.clock().instant();

        UnitResult started = unit().build().start(APPLY);

        assertThat(started.runId()).isPresent();
        assertThat(fake.clock().instant()).isEqualTo(before);
        assertThat(fake.requests("GET", "/runs/*")).isEmpty();
        unit().build().start(UnitRequest.destroy(Approval.manual()));
        assertThat(runStatuses()).containsExactly("applied", "planned");
        assertThat(confirmations()).isEmpty();
    }

    @Test
    void onlyARequestToDestroyDestroys() {
        WorkspaceUnit unit = unit().build();
        UnitGraph.builder().add("app", unit).build().run(APPLY).orThrow();

        UnitGraph.builder().build().run(APPLY).orThrow();
        assertThatThrownBy(() -> unit.destroyAndDelete(APPLY)).hasMessageContaining("takes UnitRequest.destroy");
        UnitResult heldDestroy = unit.destroyAndDelete(UnitRequest.destroy(Approval.manual()));
        assertThat(heldDestroy.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        unit.run(APPLY.resuming(heldDestroy));

        assertThat(runStatuses()).containsExactly("applied", "discarded", "applied");
        assertThat(tfe.workspaces().read(workspace).resourceCount()).contains(1);
    }

    @Test
    void destroyingWhatNeverHadAConfigurationSucceeds() {
        String empty = fake.createWorkspace("empty");
        WorkspaceUnit unit = WorkspaceUnit.builder(tfe, empty).build();

        assertThat(failureOf(() -> unit.run(APPLY), RunException.Reason.NO_RUN))
                .hasMessageContaining("has no configuration");
        assertThat(unit.outputs()).isEmpty();
        assertThat(unit.destroyAndDelete(DESTROY).status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(tfe.workspaces().find("acme", "empty")).isEmpty();
    }

    @Test
    void safeDeleteWaitsOutAFreshStateButNotRemainingResources() {
        WorkspaceUnit unit = unit().build();
        String safeDelete = "/workspaces/*/actions/safe-delete";
        unit.run(APPLY);
        fake.inject(Fault.status(409, "Workspace cannot be safely deleted because it is still managing resources")
                .on("POST", safeDelete));

        assertThatThrownBy(() -> unit.destroyAndDelete(DESTROY)).isInstanceOf(ConflictException.class);
        assertThat(fake.requests("POST", safeDelete)).hasSize(1);

        fake.inject(Fault.status(409, "Latest workspace state is being processed")
                .on("POST", safeDelete)
                .times(2));
        assertThat(unit.destroyAndDelete(DESTROY).succeeded()).isTrue();
        assertThat(fake.requests("POST", safeDelete))
                .map(RecordedRequest::status)
                .containsExactly(409, 409, 409, 204);
    }
}
