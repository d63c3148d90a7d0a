package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.refusal;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.tfe.configurations.ConfigurationVersionOptions;
import dev.waybill.tfe.runs.Run;
import java.net.URI;
import java.time.Duration;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers whose API is not at {@code /api/v2}, such as Terrakube. */
class ApiBaseTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @ParameterizedTest
    @ValueSource(strings = {"/remote/tfe/v2", "/remote/tfe/v2/"})
    void anAddressWithAPathIsTheBaseAndIsNeverDoubted(String path) {
        stub.reply(status(404), document("{}"));
        TfeClient tfe = client(path);

        assertThat(tfe.policySets().find("polset-1")).isEmpty();
        tfe.meta().readIpRanges();

        assertThat(stub.take().getTarget()).isEqualTo("/remote/tfe/v2/policy-sets/polset-1");
        assertThat(stub.take().getTarget()).isEqualTo("/api/meta/ip-ranges");
    }

    @Test
    void theServerIsAskedOnceAndWithoutTheTokenWhenTheUsualPathIsNotThere() {
        stub.reply(
                status(404).body("{\"status\":404,\"error\":\"Not Found\"}"),
                document("{'tfe.v2':'/remote/tfe/v2/'}"),
                object("configuration-versions", "cv-1", "{}"),
                page("", "ws-1"),
                status(404));
        TfeClient tfe = client("/");
        PagedList<?> madeBefore = tfe.workspaces().list("acme");

        tfe.configurationVersions()
                .create("ws-1", ConfigurationVersionOptions.builder().build());
        assertThat(madeBefore.toList()).hasSize(1);
        assertThat(tfe.policySets().find("polset-1")).isEmpty();

        assertThat(stub.take().getTarget()).isEqualTo("/api/v2/workspaces/ws-1/configuration-versions");
        RecordedRequest discovery = stub.take();
        assertThat(discovery.getTarget()).isEqualTo("/.well-known/terraform.json");
        assertThat(discovery.getHeaders().get("Authorization")).isNull();
        RecordedRequest repeated = stub.take();
        assertThat(repeated.getTarget()).isEqualTo("/remote/tfe/v2/workspaces/ws-1/configuration-versions");
        assertThat(repeated.getBody().utf8()).contains("\"speculative\":false");
        assertThat(stub.take().getTarget()).startsWith("/remote/tfe/v2/organizations/acme/workspaces?");
        assertThat(stub.requestCount()).isEqualTo(5);
    }

    @Test
    void aServerThatAnswersAsTheApiIsNeverAsked() {
        stub.reply(
                refusal(404, "not found"), status(404).addHeader("TFP-API-Version", "2.6"), status(204), status(404));

        assertThat(client("/").policySets().find("polset-1")).isEmpty();
        assertThat(client("/").policySets().find("polset-1")).isEmpty();
        TfeClient proven = client("/");
        proven.ping();
        assertThat(proven.policySets().find("polset-1")).isEmpty();

        assertThat(stub.requestCount()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "[]", "{}", "{\"tfe.v2\":\"/api/v2/\"}"})
    void withNoOtherBaseToTryTheFirstRefusalStands(String discovery) {
        stub.reply(status(404), status(200).body(discovery), status(404));
        TfeClient tfe = client("/");

        assertThat(tfe.policySets().find("polset-1")).isEmpty();
        assertThat(tfe.policySets().find("polset-1")).isEmpty();

        assertThat(stub.requestCount()).isEqualTo(3);
    }

    @Test
    void anOutageOfDiscoveryIsNotTakenForAMissingObject() {
        stub.reply(
                status(404),
                status(503),
                status(404),
                document("{'tfe.v2':'/v2/'}"),
                object("policy-sets", "polset-1", "{}"));
        TfeClient tfe = client("/");

        assertThatThrownBy(() -> tfe.policySets().find("polset-1")).isInstanceOf(ServerException.class);
        assertThat(tfe.policySets().find("polset-1")).isPresent();
    }

    @Test
    void theTokenDoesNotFollowDiscoveryToAnotherOrigin() {
        StubApi other = new StubApi();
        try {
            stub.reply(status(404), document("{'tfe.v2':'" + other.url("/v2/") + "'}"));

            assertThatThrownBy(() -> client("/").policySets().find("polset-1"))
                    .hasMessageContaining("give it as the address");
            assertThat(other.requestCount()).isZero();
        } finally {
            other.afterEach(null);
        }
    }

    @Test
    void terrakubesLastStatusEndsTheWaitAndIsNotCalledSuccess() {
        stub.reply(object("runs", "run-1", "{'status':'running'}"), object("runs", "run-1", "{'status':'finished'}"));

        Run run = client("/remote/tfe/v2").runs().awaitEnd("run-1", Duration.ofMinutes(1));

        assertThat(run.status()).hasToString("finished");
        assertThat(run.status().isSuccess()).isFalse();
    }

    private TfeClient client(String path) {
        return stub.client(
                builder -> builder.address(URI.create(stub.url(path))).maxRetries(0));
    }
}
