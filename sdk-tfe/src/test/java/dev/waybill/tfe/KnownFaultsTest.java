package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.json;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.refusal;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunSource;
import dev.waybill.tfe.runs.Runs;
import dev.waybill.tfe.state.StateVersionOutput;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.variables.Variables;
import dev.waybill.tfe.workspaces.LockHolder;
import dev.waybill.tfe.workspaces.LockHolderKind;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import dev.waybill.tfe.workspaces.Workspaces;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fifteen faults that users of other clients of this API have met. */
class KnownFaultsTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    private static final VariableOptions READABLE =
            VariableOptions.env("KEY").value("plain").sensitive(false).build();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'meta':{'pagination':{'next-page':%s}}",
                "'meta':{'next-page':%s}",
                "'pagination':{'next_page':%s}",
                "'meta':{'next-page':null,'pagination':{'next-page':%s}}"
            })
    void everyPageIsListedWhereverThePagingBlockIs(String block) {
        stub.reply(page(block.formatted("2"), "a"), page(block.formatted("null"), "b"));

        assertThat(stub.client().workspaces().list("acme").toList())
                .map(Workspace::id)
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "'meta':{}",
                "'meta':{'pagination':{'current-page':1,'next-page':1}}",
                "'links':{'next':'/again'}"
            })
    void aListWithNoNextPageEnds(String block) {
        stub.reply(
                2, page(block, IntStream.range(0, 100).mapToObj(i -> "var-" + i).toArray(String[]::new)));

        assertThat(stub.client().variables().list("ws-1").toList()).hasSize(100);
        assertThat(stub.takeLine()).isEqualTo("GET /workspaces/ws-1/vars");
        assertThat(stub.requestCount()).isEqualTo(1);
    }

    @Test
    void anUnknownStatusSurvivesAndCountsAsStillWorking() {
        stub.reply(object("runs", "run-1", "{'status':'quantum_checking','source':'telepathy'}"));

        Run run = stub.client().runs().read("run-1");

        assertThat(run.status().value()).isEqualTo("quantum_checking");
        assertThat(run.status().isFinal()).isFalse();
        assertThat(run.source()).contains(RunSource.of("telepathy"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "['a','b']",
                "{'a':[1,null]}",
                "'text'",
                "false",
                "null",
                "123456789012345678901234567890.000000001"
            })
    void anOutputIsAnyJsonWithExactNumbers(String value) {
        stub.reply(object("state-version-outputs", "wsout-1", "{'name':'x','value':" + value + "}"));

        assertThat(stub.client().stateVersionOutputs().read("wsout-1").value().toJson())
                .isEqualTo(value.replace('\'', '"'));
    }

    @Test
    void aProxysHtmlKeepsItsStatusAndItsWords() {
        stub.reply(
                5,
                status(504)
                        .body("<html><style>h1{}</style><body>\n<h1>504 Gateway Time-out</h1><hr>nginx</body></html>"));

        ServerException failure = catchThrowableOfType(
                ServerException.class, () -> stub.client().workspaces().read("ws-1"));

        assertThat(failure.status()).isEqualTo(504);
        assertThat(failure).hasMessageContaining(": 504 Gateway Time-out nginx.");
    }

    @Test
    void everyRefusedActionThrows() {
        Runs runs = stub.client().runs();
        for (Consumer<String> action : List.<Consumer<String>>of(
                runs::apply, runs::discard, runs::cancel, runs::forceCancel, runs::forceExecute)) {
            stub.reply(refusal(409, "transition not allowed"));

            ConflictException failure = catchThrowableOfType(ConflictException.class, () -> action.accept("run-1"));

            assertThat(failure.reason()).isEqualTo(ConflictException.Reason.RUN_STATUS);
            assertThat(failure).hasMessageContaining("transition not allowed");
        }
    }

    @Test
    void editingADescriptionSendsNoValue() {
        stub.reply(object("vars", "var-1", "{}"));

        stub.client()
                .variables()
                .update(
                        "ws-1",
                        "var-1",
                        VariableOptions.builder().description("new").build());

        assertThat(stub.takeBody())
                .isEqualTo(json("{'data':{'type':'vars','id':'var-1','attributes':{'description':'new'}}}"));
    }

    @Test
    void aSensitiveVariableIsMadeReadableByReplacingItWithTheCallersValue() {
        Variables variables = stub.client().variables();
        stub.reply(status(204), object("vars", "var-2", "{}"));

        assertThatThrownBy(() -> variables.replace(
                        "ws-1", "var-1", VariableOptions.env("KEY").build()))
                .hasMessageContaining("no value");
        assertThat(variables.replace("ws-1", "var-1", READABLE).id()).isEqualTo("var-2");

        assertThat(stub.takeLine()).isEqualTo("DELETE /workspaces/ws-1/vars/var-1");
        assertThat(stub.takeBody().get("data.attributes"))
                .isEqualTo(json("{'key':'KEY','category':'env','value':'plain','sensitive':false}"));
    }

    @ParameterizedTest
    @CsvSource({"Workspace is currently locked, locked", "Workspace is managing 3 resources, manages-resources"})
    void safeDeleteOutwaitsStateProcessingAndNoOtherConflict(String wording, String reason) {
        Workspaces workspaces = stub.client().workspaces();
        stub.reply(3, refusal(409, "Latest workspace state is being processed to discover resources"));
        stub.reply(status(204), refusal(409, wording));

        workspaces.safeDelete("ws-1");

        assertThat(catchThrowableOfType(ConflictException.class, () -> workspaces.safeDelete("acme", "b"))
                        .reason())
                .isEqualTo(ConflictException.Reason.of(reason));
        assertThat(stub.requestCount()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({
        "The workspace is locked by Run run-1, locked-by-run",
        "The workspace is locked by Team ops, locked-by-team",
        "The workspace is locked by User run, locked-by-user",
        "The workspace is already unlocked, not-locked"
    })
    void unlockConflictsAreToldApart(String wording, String reason) {
        stub.reply(refusal(400, "The latest state version is still pending"), refusal(409, wording));

        ConflictException failure = catchThrowableOfType(
                ConflictException.class, () -> stub.client().workspaces().unlock("ws-1"));

        assertThat(failure.reason()).isEqualTo(ConflictException.Reason.of(reason));
        assertThat(failure).hasMessageContaining(wording);
    }

    @Test
    void noDefaultIsSentForAFieldThatWasNotSet() {
        stub.reply(object("workspaces", "ws-1", "{}"));

        stub.client()
                .workspaces()
                .create(
                        "acme",
                        WorkspaceOptions.builder()
                                .name("a")
                                .triggerPrefixes(List.of("/x"))
                                .build());

        assertThat(stub.takeBody())
                .isEqualTo(json("{'data':{'type':'workspaces','attributes':{'name':'a','trigger-prefixes':['/x']}}}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"planned", "cost_estimated", "policy_checked", "post_plan_completed", "something_new"})
    void aWaitEndsWhenTheRunIsConfirmableWhateverItsStatus(String resting) {
        stub.reply(
                object("runs", "run-1", "{'status':'planned','actions':{'is-confirmable':false}}"),
                object("runs", "run-1", "{'status':'" + resting + "','actions':{'is-confirmable':true}}"));

        Run run = stub.client().runs().awaitRest("run-1", Duration.ofMinutes(1));

        assertThat(run.actions().isConfirmable()).isTrue();
        assertThat(run.status().value()).isEqualTo(resting);
    }

    @Test
    void includesAreJoinedByTypeAndIdAndNotLoadedIsNotNull() {
        stub.reply(document("""
                {'data':{'type':'workspaces','id':'ws-1','relationships':{
                   'outputs':{'data':[{'type':'workspace-outputs','id':'1'}]},
                   'current-run':{'data':{'type':'runs','id':'1'}},
                   'current-state-version':{'data':null},
                   'readme':{'links':{'related':'/readme'}}}},
                 'included':[
                   {'type':'workspace-outputs','id':'1','attributes':{'name':'arn','value':'a'}},
                   {'type':'runs','id':'1','attributes':{'status':'applied'},'relationships':{
                     'plan':{'data':{'type':'plans','id':'1'}},'workspace':{'data':{'type':'workspaces','id':'ws-1'}}}}]}
                """));

        Workspace workspace =
                stub.client().workspaces().read("ws-1", WorkspaceInclude.OUTPUTS, WorkspaceInclude.CURRENT_RUN);

        Run run = workspace.currentRun().value().orElseThrow();
        assertThat(workspace.outputs().values()).map(StateVersionOutput::name).containsExactly("arn");
        assertThat(run.workspace().value()).contains(workspace);
        assertThat(workspace.currentStateVersion().value()).isEmpty();
        assertThat(run.plan().id()).contains("1");
        for (Related<?> notLoaded : List.of(run.plan(), workspace.readme(), workspace.project())) {
            assertThat(notLoaded.isLoaded()).isFalse();
            assertThatThrownBy(notLoaded::value).hasMessageContaining("not loaded");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "zq", "hunter2 \"quoted\"\nline"})
    void secretsReachNeitherTheDebugLogNorAnErrorEvenWhenTheServerQuotesThem(String secret) {
        VariableOptions options =
                VariableOptions.env("KEY").value(Secret.of(secret)).build();
        String quoted = "bad " + secret + " from " + StubApi.TOKEN;
        stub.reply(status(500).body(Value.of(quoted).toJson()), refusal(422, quoted));
        TfeClient tfe = stub.client();
        // Earlier tests on this thread logged random ids, in which a short secret can occur.
        int earlier = RecordingLogProvider.linesOfThisThread().size();

        ValidationException failure = catchThrowableOfType(
                ValidationException.class, () -> tfe.variables().update("ws-1", "var-secret", options));

        String log = String.join(
                "\n",
                RecordingLogProvider.linesOfThisThread().stream().skip(earlier).toList());
        assertThat(log).contains("PATCH /api/v2/workspaces/ws-1/vars/var-secret: 500", "Trying again");
        assertThat(log + failure + failure.errors() + options + tfe).doesNotContain("hunter2", "zq", StubApi.TOKEN);
        assertThat(failure).hasMessageContaining("bad [secret] from [secret]");
    }

    @ParameterizedTest
    @CsvSource({"users, username, ada", "teams, name, ops", "runs, message, "})
    void theHolderOfALockIsARunAUserOrATeam(String type, String key, String name) {
        stub.reply(document("""
                {'data':{'id':'ws-1','relationships':{'locked-by':{'data':{'type':'%s','id':'x-1'}}}},
                 'included':[{'type':'%s','id':'x-1','attributes':{'%s':'%s'}}]}
                """.formatted(type, type, key, name)));

        LockHolder holder = stub.client()
                .workspaces()
                .read("ws-1", WorkspaceInclude.LOCKED_BY)
                .lockedBy()
                .value()
                .orElseThrow();

        assertThat(holder.kind())
                .isIn(LockHolderKind.USER, LockHolderKind.TEAM, LockHolderKind.RUN)
                .hasToString(type);
        assertThat(holder.name()).isEqualTo(Optional.ofNullable(name));
    }
}
