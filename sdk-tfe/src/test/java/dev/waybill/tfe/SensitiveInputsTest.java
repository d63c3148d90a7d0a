package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Decision;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SensitiveInputsTest extends RunTestBase {
    private static final UnitRequest PLAN = UnitRequest.plan();

    private String passwordOfNextPush() {
        fake.person().queueRun(workspace);
        return variablesOfRuns.get(variablesOfRuns.size() - 1).get("password");
    }

    @Test
    void aPlanWithTheStoredValueWritesNothing() {
        unit().build().run(APPLY.withInputs(inputsOf(1)));
        fake.clearRequests();

        UnitResult result = unit().build().run(PLAN.withInputs(inputsOf(1)));

        assertThat(result.status()).isEqualTo(UnitStatus.PLANNED);
        assertThat(result.message()).isEmpty();
        assertThat(fake.requests())
                .filteredOn(request -> request.path().contains("/vars"))
                .map(RecordedRequest::method)
                .containsOnly("GET");
        assertThat(fake.read("/workspaces/" + workspace + "/vars").toJson()).doesNotContain("secret-1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPlanWithANewValueIsRefusedAndChangesNoLaterRun(boolean stored) {
        if (stored) {
            unit().build().run(APPLY.withInputs(inputsOf(1)));
        }

        assertThat(failureOf(() -> unit().build().run(PLAN.withInputs(inputsOf(2))), RunException.Reason.NO_RUN))
                .hasMessageContaining("'password'")
                .hasMessageContaining("storeSensitiveInputsForPlans");
        assertThat(passwordOfNextPush()).isEqualTo(stored ? "\"secret-1\"" : null);
    }

    @Test
    void aRequestThatDoesNotApplySaysWhichNewValueLaterRunsGet() {
        String note = "keeps the new value of the sensitive input password,";
        WorkspaceUnit unit = unit().build();
        unit.run(APPLY.withInputs(inputsOf(1)));
        UnitRequest reject = UnitRequest.apply(plan -> Decision.reject("Not today"));
        assertThat(unit.run(reject.withInputs(inputsOf(1))).message()).isEqualTo("Not today");

        UnitResult held = unit.run(HOLD.withInputs(inputsOf(2)));
        assertThat(held.message()).contains(note).doesNotContain("secret-");
        assertThat(unit.run(reject.withInputs(inputsOf(2)).resuming(held)).message())
                .contains("Not today", note);
        assertThat(passwordOfNextPush()).isEqualTo("\"secret-2\"");
    }

    @Test
    void soDoesOneWhosePlanFails() {
        fake.script("app", RunScript.planError("Typo"), RunScript.planError("Typo"));

        assertThat(failureOf(
                        () -> unit().maxRetries(1).build().run(APPLY.withInputs(inputsOf(1))),
                        RunException.Reason.FAILED))
                .hasMessageContaining("keeps the new value of the sensitive input password,");
    }

    @Test
    void aTokenThatMayStoreAValueButQueueNoRunStoresNone() {
        unit().build().run(APPLY.withInputs(inputsOf(1)));
        fake.grant("readers", workspace, Map.of("runs", "read", "variables", "write"));
        TfeClient reader = clientThrough().token(fake.teamToken("readers")).build();

        failureOf(
                () -> WorkspaceUnit.builder(reader, workspace).build().run(APPLY.withInputs(inputsOf(2))),
                RunException.Reason.REFUSED);

        assertThat(passwordOfNextPush()).isEqualTo("\"secret-1\"");
    }

    @Test
    void aCallerMayOptInToStoringANewValueForAPlan() {
        unit().storeSensitiveInputsForPlans(true).build().run(PLAN.withInputs(inputsOf(2)));

        assertThat(variablesOfRuns).containsExactly(variablesOf(2));
    }

    @Test
    void aVariableOfTheFirstReleaseIsPlannedWithAsItStandsAndReplacedByAnApply() {
        tfe.variables()
                .create(
                        workspace,
                        VariableOptions.terraform("password")
                                .value("old")
                                .sensitive(true)
                                .description("A sensitive input, set by Waybill before each run")
                                .build());

        assertThat(unit().build().run(PLAN.withInputs(inputsOf(2))).message()).contains("stored value of password");
        assertThat(unit().build().run(APPLY.withInputs(inputsOf(2))).message()).isEmpty();

        assertThat(variablesOfRuns).map(run -> run.get("password")).containsExactly("\"old\"", "\"secret-2\"");
    }

    @Test
    void aPlanWhoseValueIsReplacedAsItStartsIsNotReported() {
        unit().build().run(APPLY.withInputs(inputsOf(1)));
        WorkspaceUnit overtaken = unitThrough(
                        Wiretap.before("POST", "/runs", () -> unit().build().run(APPLY.withInputs(inputsOf(2)))))
                .build();

        failureOf(() -> overtaken.run(PLAN.withInputs(inputsOf(1))), RunException.Reason.NO_RUN);
    }

    @Test
    void aCallerThatStallsPastItsTurnWithdrawsItsRunAndMakesAnother() {
        WorkspaceUnit stalling = unitThrough(
                        Wiretap.before("POST", "/runs", () -> unit().build().run(APPLY.withInputs(inputsOf(2)))))
                .build();

        stalling.start(APPLY.withInputs(inputsOf(1)));

        assertThat(runStatuses()).containsExactly("applied", "discarded", "applied");
        assertThat(variablesOfRuns.get(2)).isEqualTo(variablesOf(1));
        assertThat(tfe.variables().list(workspace)).map(Variable::key).containsExactly("password");
    }

    @Test
    void aVariableThatTakesTheTurnsNameIsNamedAndLeftAlone() {
        tfe.variables()
                .create(
                        workspace,
                        VariableOptions.env("WAYBILL_LAUNCH").value("mine").build());

        assertThat(failureOf(() -> unit().build().run(APPLY.withInputs(inputsOf(1))), RunException.Reason.NO_RUN))
                .hasMessageContaining("WAYBILL_LAUNCH");
        assertThat(tfe.variables().list(workspace)).map(Variable::key).containsExactly("WAYBILL_LAUNCH");
    }
}
