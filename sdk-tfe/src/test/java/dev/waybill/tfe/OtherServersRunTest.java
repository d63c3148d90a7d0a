package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.configurations.ConfigurationVersionOptions;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.Interceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that ignore part of a request, as Terrakube and OTF do. */
class OtherServersRunTest extends RunTestBase {
    private static final Interceptor ONE_CREATOR = Wiretap.replacing(
            "\"created-by\":\\{\"data\":\\{[^}]*}",
            "\"created-by\":{\"data\":{\"type\":\"users\",\"id\":\"user-123\"}");
    private static final Interceptor NO_SAVED_PLANS =
            Wiretap.answering(chain -> chain.request().url().toString().contains("save_plan"), 200, "{\"data\":[]}");

    @Test
    void withoutIncludesARunIsStillJudgedConfirmedAndExplained() {
        fake.script(
                "app",
                RunScript.succeeds().creates("a.b").output("n", 1),
                RunScript.succeeds().destroys("a.b"),
                RunScript.applyError("No quota"));
        TfeClient client = clientThrough(Wiretap.ignoring("include")).build();
        WorkspaceUnit unit =
                WorkspaceUnit.builder(client, workspace).streamLogs(true).build();
        UnitRequest careful = UnitRequest.apply(Approval.refusingDestruction());

        UnitResult applied = unit.run(careful);

        assertThat(applied.outputs().names()).containsExactly("n");
        assertThat(RunFollower.builder(client)
                        .build()
                        .follow(applied.runId().orElseThrow())
                        .url())
                .isEqualTo(applied.url());
        assertThat(unit.run(careful).status()).isEqualTo(UnitStatus.REJECTED);
        assertThat(failureOf(() -> unit.run(APPLY), RunException.Reason.FAILED)).hasMessageContaining("No quota");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withOneCreatorForAllRunsNoRunIsMadeTwice(boolean planOnly) {
        UnitRequest request = planOnly ? UnitRequest.plan() : APPLY;
        WorkspaceUnit.Builder unit = unitThrough(ONE_CREATOR, NO_SAVED_PLANS);
        fake.inject(Fault.dropReply().on("POST", "/runs"));

        assertThat(unit.build().run(request).runId()).isPresent();
        Optional<String> keyed = unit.idempotencyKey("k").build().run(request).runId();

        assertThat(unit.build().run(request).runId()).isEqualTo(keyed);
        assertThat(fake.requests("POST", "/runs")).hasSize(2);
    }

    @Test
    void withoutVariablesTwoCallersOfOneKeyStillApplyOnce() {
        Interceptor noVariables =
                Wiretap.answering(chain -> chain.request().url().encodedPath().contains("/vars"), 404, "");
        AtomicReference<UnitResult> first = new AtomicReference<>();
        Interceptor overtaken = Wiretap.before(
                "POST",
                "/runs",
                () -> first.set(
                        unitThrough(noVariables).idempotencyKey("k").build().start(APPLY)));

        UnitResult second =
                unitThrough(noVariables, overtaken).idempotencyKey("k").build().start(APPLY);

        assertThat(second.runId()).isEqualTo(first.get().runId());
        assertThat(runStatuses()).containsExactly("applied", "discarded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"is-destroy", "plan-only", "refresh-only", "target-addrs", "auto-apply", "variables"})
    void aRunThatLacksWhatWasAskedForIsStopped(String attribute) {
        unit().build().run(APPLY);
        tfe.workspaces()
                .update(workspace, WorkspaceOptions.builder().autoApply(true).build());
        WorkspaceUnit unit = unitThrough(Wiretap.overlooking(attribute))
                .refreshOnly(attribute.equals("refresh-only"))
                .targets(attribute.equals("target-addrs") ? List.of("a.b") : List.of())
                .build();
        UnitRequest request = switch (attribute) {
            case "is-destroy" -> DESTROY;
            case "plan-only" -> UnitRequest.plan();
            case "auto-apply" -> HOLD;
            case "variables" -> APPLY.withInputs(Inputs.of(Map.of("replicas", 3)));
            default -> APPLY;
        };

        assertThat(failureOf(() -> unit.run(request), RunException.Reason.FAILED))
                .hasMessageContaining(attribute);
        assertThat(runStatuses()).containsExactly("applied", "discarded");
    }

    @Test
    void whatARefusalMeansIsReadFromTheWorkspaceWhereItsWordsAreUnknown() {
        Interceptor reworded = Wiretap.replacing("is missing|is still being processed", "will not do");
        String empty = fake.createWorkspace("empty");
        WorkspaceUnit unit =
                WorkspaceUnit.builder(clientThrough(reworded).build(), empty).build();
        assertThat(failureOf(() -> unit.run(APPLY), RunException.Reason.NO_RUN))
                .hasMessageContaining("has no configuration to run");

        tfe.configurationVersions()
                .create(empty, ConfigurationVersionOptions.builder().build());
        assertThat(unit.step(APPLY).message()).contains("take in the configuration");
    }
}
