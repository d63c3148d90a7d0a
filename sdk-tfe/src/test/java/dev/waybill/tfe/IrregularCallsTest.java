package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.assessments.AssessmentResult;
import dev.waybill.tfe.costestimates.CostEstimate;
import dev.waybill.tfe.notifications.NotificationOptions;
import dev.waybill.tfe.organizations.OrganizationOptions;
import dev.waybill.tfe.runtasks.OutcomeLevel;
import dev.waybill.tfe.runtasks.RunTask;
import dev.waybill.tfe.runtasks.RunTaskOptions;
import dev.waybill.tfe.runtasks.Stage;
import dev.waybill.tfe.runtasks.TaskOutcomeOptions;
import dev.waybill.tfe.runtasks.TaskResultOptions;
import dev.waybill.tfe.runtasks.TaskResultStatus;
import dev.waybill.tfe.runtasks.WorkspaceRunTask;
import dev.waybill.tfe.sshkeys.SshKeyOptions;
import dev.waybill.tfe.tags.EffectiveTagBinding;
import dev.waybill.tfe.teams.OrganizationPermission;
import dev.waybill.tfe.teams.Team;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.variablesets.VariableSetOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The calls and accessors that do more than pass a field along, and so more than the conformance tests can see. */
class IrregularCallsTest {
    private static final Secret HUSH = Secret.of("hush-hush-hush");

    @AutoClose
    private final MockWebServer server = new MockWebServer();

    @AutoClose
    private TfeClient tfe;

    private String origin;

    @BeforeEach
    void connect() throws IOException {
        server.start(InetAddress.getLoopbackAddress(), 0);
        origin = "http://127.0.0.1:" + server.getPort();
        tfe = TfeClient.builder()
                .address(URI.create(origin))
                .token(Secret.of("ours"))
                .sleeper(wait -> {})
                .build();
    }

    private void answer(int status, String body) {
        server.enqueue(new MockResponse.Builder().code(status).body(body).build());
    }

    private static ApiObject object(String members) {
        return ApiObject.of(Json.parse("{\"data\": {" + members.replace('\'', '"') + "}}"));
    }

    @Test
    void aCallbackCarriesTheTasksTokenAndItsTaggedOutcomes() throws InterruptedException {
        answer(200, "");
        TaskOutcomeOptions finding = TaskOutcomeOptions.builder()
                .outcomeId("s3-1")
                .tag("Cost.Centre", "High", OutcomeLevel.ERROR)
                .tag("Cost.Centre", "Fixable", OutcomeLevel.INFO)
                .build();

        tfe.taskResults()
                .callback(
                        Secret.of(origin + "/api/v2/task-results/1/callback"),
                        HUSH,
                        TaskResultOptions.builder()
                                .status(TaskResultStatus.FAILED)
                                .outcomes(List.of(finding))
                                .build());

        RecordedRequest request = server.takeRequest();
        assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer " + HUSH.reveal());
        assertThat(Json.parse(request.getBody().utf8()).get("data.relationships.outcomes.data[0].attributes.tags"))
                .isEqualTo(Value.of(Map.of(
                        "Cost.Centre",
                        List.of(
                                Map.of("label", "High", "level", "error"),
                                Map.of("label", "Fixable", "level", "info")))));
    }

    @TestFactory
    Stream<DynamicTest> aSecretThatTheServerQuotesStaysOutOfTheException() {
        Map<String, Runnable> calls = Map.of(
                "password", () -> tfe.users().changePassword(Secret.of("old"), HUSH),
                "submodule key", () -> tfe.oauthTokens().updateSshKey("ot-1", HUSH),
                "SSH key",
                        () -> tfe.sshKeys()
                                .create(
                                        "acme",
                                        SshKeyOptions.builder().value(HUSH).build()),
                "HMAC key",
                        () -> tfe.runTasks()
                                .create(
                                        "acme",
                                        RunTaskOptions.builder().hmacKey(HUSH).build()),
                "webhook URL",
                        () -> tfe.notificationConfigurations()
                                .create(
                                        "ws-1",
                                        NotificationOptions.builder().url(HUSH).build()),
                "variable in a new set",
                        () -> tfe.variableSets()
                                .create(
                                        "acme",
                                        VariableSetOptions.builder()
                                                .variables(List.of(VariableOptions.env("KEY")
                                                        .value(HUSH)
                                                        .build()))
                                                .build()));
        return calls.entrySet().stream()
                .map(call -> dynamicTest(call.getKey(), () -> {
                    answer(422, "{\"errors\": [{\"detail\": \"" + HUSH.reveal() + " is too weak\"}]}");

                    assertThatThrownBy(call.getValue()::run)
                            .hasMessageContaining("is too weak")
                            .hasMessageNotContaining(HUSH.reveal());
                }));
    }

    @Test
    void aRenameOrANewPasswordIsNotRepeatedAfterAServerError() {
        answer(500, "");
        answer(500, "");
        answer(404, "");

        assertThatThrownBy(() -> tfe.organizations()
                        .update(
                                "acme",
                                OrganizationOptions.builder().name("apex").build()))
                .isInstanceOf(ServerException.class);
        assertThatThrownBy(() -> tfe.users().changePassword(Secret.of("old"), HUSH))
                .isInstanceOf(ServerException.class);
        assertThat(server.getRequestCount()).isEqualTo(2);
    }

    @Test
    void aTeamsRightsAreTheOnesGrantedEvenIfUnknown() {
        Team team = new Team(
                object(
                        "'attributes': {'organization-access': {'read-projects': true, 'manage-teams': false, 'manage-modules': null, 'new-right': true}}"));

        assertThat(team.organizationAccess())
                .containsExactlyInAnyOrder(
                        OrganizationPermission.READ_PROJECTS, OrganizationPermission.of("new-right"));
    }

    @Test
    void costsAreExactAndEmptyUntilKnown() {
        CostEstimate estimate = new CostEstimate(
                object(
                        "'attributes': {'delta-monthly-cost': '-0.10', 'prior-monthly-cost': '', 'proposed-monthly-cost': 'many'}"));

        assertThat(estimate.deltaMonthlyCost()).contains(new BigDecimal("-0.10"));
        assertThat(estimate.priorMonthlyCost()).isEmpty();
        assertThatThrownBy(estimate::proposedMonthlyCost)
                .isInstanceOf(WaybillException.class)
                .hasMessageContaining("proposed-monthly-cost");
    }

    @Test
    void olderAndDocumentedFormsReadLikeTheSpecifiedOnes() {
        assertThat(new WorkspaceRunTask(object("'attributes': {'stage': 'pre_plan'}")).stages())
                .containsExactly(Stage.PRE_PLAN);
        assertThat(new RunTask(object("'attributes': {'enabled': 'true'}")).enabled())
                .isTrue();
        assertThat(new RunTask(object("'attributes': {'enabled': 'false'}")).enabled())
                .isFalse();
        assertThat(new AssessmentResult(object("'attributes': {'error-msg': 'No agent'}")).errorMessage())
                .contains("No agent");
        assertThat(new EffectiveTagBinding(object("'links': {'inherited-from': '/api/v2/projects/prj-1'}"))
                        .isInherited())
                .isTrue();
        assertThat(new EffectiveTagBinding(object("'attributes': {'key': 'env'}")).isInherited())
                .isFalse();
    }
}
