package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.RunScript;
import java.time.Duration;
import java.util.Set;
import okhttp3.Interceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunOutputsTest extends RunTestBase {
    private static final String STATE_ROUTES = "/(state-version.*|.*/current-state-version.*)";
    private static final Interceptor NO_INCLUDES = Wiretap.ignoring("include");

    private String apply(RunScript script) {
        fake.script("app", script);
        return unit().build().run(APPLY).runId().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunGivesItsOwnOutputsAfterLaterOnes(boolean namesInputState) {
        String beforeAnyState = apply(RunScript.noChanges());
        String first = apply(RunScript.succeeds().output("n", 1).sensitiveOutput("key", "a"));
        String unchanged = apply(RunScript.noChanges());
        apply(RunScript.succeeds().output("n", 2).sensitiveOutput("key", "b"));
        TfeClient client = namesInputState
                ? tfe
                : clientThrough(Wiretap.replacing("input-state-version", "other"))
                        .build();
        RunFollower follower = RunFollower.builder(client).build();

        Outputs own = Outputs.of(Output.of("n", 1), Output.sensitive("key", "a"));
        assertThat(follower.follow(first).outputs()).isEqualTo(own);
        assertThat(follower.follow(unchanged).outputs()).isEqualTo(own);
        assertThat(follower.follow(beforeAnyState).outputs()).isEmpty();
        assertThat(unit().build().outputs().get("n").text()).isEqualTo("2");
    }

    /** Terraform Enterprise before May 2024. */
    private Interceptor emptyUntilProcessed() {
        return Wiretap.answering(
                chain -> Wiretap.is(chain, "GET", ".*outputs")
                        && !fake.read("/workspaces/" + workspace + "/current-state-version")
                                .get("data.attributes.resources-processed")
                                .asBoolean(),
                200,
                "{\"data\":[]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unit", "follower", "client", "no includes", "outputs only"})
    void everyReaderWaitsUntilAnOlderServerHasProcessedTheState(String reader) {
        fake.script("app", RunScript.succeeds().output("n", 1));
        String run = unit().build().start(APPLY).runId().orElseThrow();
        tfe.runs().awaitEnd(run, Duration.ofMinutes(1));
        Interceptor noVersions = Wiretap.answering(
                chain -> Wiretap.is(chain, "GET", "(/state-versions/[^/]*|.*/current-state-version)"), 404, "");
        TfeClient old = clientThrough(emptyUntilProcessed()).build();

        Set<String> names = switch (reader) {
            case "unit" ->
                WorkspaceUnit.builder(old, workspace).build().outputs().names();
            case "follower" ->
                RunFollower.builder(old).build().follow(run).outputs().names();
            case "client" -> old.stateVersionOutputs().readCurrent(workspace).keySet();
            case "no includes" ->
                unitThrough(NO_INCLUDES, emptyUntilProcessed())
                        .build()
                        .outputs()
                        .names();
            default ->
                unitThrough(NO_INCLUDES, noVersions, emptyUntilProcessed())
                        .build()
                        .outputs()
                        .names();
        };

        assertThat(names).containsExactly("n");
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void aTokenThatMayNotReadStateStillAppliesDestroysAndDeletes(int status) {
        WorkspaceUnit unit = unitThrough(Wiretap.answering(chain -> Wiretap.is(chain, "GET", STATE_ROUTES), status, ""))
                .build();

        UnitResult applied = unit.run(APPLY);

        assertThat(applied.status()).isEqualTo(UnitStatus.APPLIED);
        assertThatThrownBy(applied::outputs)
                .isInstanceOf(UnitException.class)
                .hasMessageContaining("is applied, but its outputs could not be read");
        assertThat(unit.destroyAndDelete(DESTROY).succeeded()).isTrue();
        assertThat(tfe.workspaces().find("acme", "app")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReconcilerFailsOverUnreadableOutputsOnlyIfItIsToPublishThem(boolean publishes) {
        WorkspaceUnit unit = unitThrough(Wiretap.answering(chain -> Wiretap.is(chain, "GET", STATE_ROUTES), 404, ""))
                .build();
        Reconciler.Builder builder = Reconciler.builder(
                UnitGraph.builder().add("app", unit).build(),
                name -> ReconcilePolicy.builder(APPLY).build());

        try (Reconciler reconciler = (publishes ? builder.sink((name, outputs) -> {}) : builder).build()) {
            assertThat(reconciler.runDue())
                    .map(status -> status.result().orElseThrow().status())
                    .containsExactly(publishes ? UnitStatus.FAILED : UnitStatus.APPLIED);
        }
    }

    @Test
    void aHiddenStateIsNotTakenForNothingToDestroy() {
        unit().build().run(APPLY);
        Interceptor hiding = Wiretap.replacing(
                "\"current-state-version\":\\{\"data\":\\{[^}]*}", "\"current-state-version\":{\"data\":null");

        assertThat(unitThrough(hiding).build().run(DESTROY).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 503})
    void aLogThatCannotBeReadDoesNotFailTheRun(int status) {
        Interceptor noLogs =
                Wiretap.answering(chain -> chain.request().url().queryParameter("offset") != null, status, "");

        assertThat(unitThrough(noLogs).streamLogs(true).build().run(APPLY).status())
                .isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void aLogWithoutDiagnosticsGivesItsLastWords() {
        fake.script("app", RunScript.planError("unseen"));
        WorkspaceUnit unit = unitThrough(
                        Wiretap.answering(
                                chain -> "0".equals(chain.request().url().queryParameter("offset")),
                                200,
                                "\u0002Fetching\r\nSetup failed: cannot unpack secret-1\n\n\u0003"),
                        Wiretap.answering(chain -> chain.request().url().queryParameter("offset") != null, 200, ""))
                .build();

        RunException failure = failureOf(() -> unit.run(APPLY.withInputs(inputsOf(1))), RunException.Reason.FAILED);

        assertThat(failure).hasMessageContaining("Setup failed: cannot unpack [secret]");
        assertThat(failure.diagnostics()).map(Diagnostic::detail).containsExactly("Fetching");
    }
}
