package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.json;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.refusal;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.explorer.ExplorerOperator;
import dev.waybill.tfe.explorer.ExplorerQuery;
import dev.waybill.tfe.explorer.ExplorerType;
import dev.waybill.tfe.policies.PolicyOptions;
import dev.waybill.tfe.registry.ModuleId;
import dev.waybill.tfe.registry.TestRunOptions;
import dev.waybill.tfe.stacks.StackConfigurationOptions;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The typed methods that are more than one plain request, and that the conformance tests therefore see only begin. */
class SeveralCallsTest {
    private static final ConfigurationArchive FILES =
            ConfigurationArchive.of(FileSet.builder().add("main.tf", "").build());

    @RegisterExtension
    final StubApi stub = new StubApi();

    @Test
    void aPolicySetsFilesAreUploadedAndTheirFateIsReported() {
        stub.reply(version("'pending'"), status(200), version("'ingressing'"), version("'ready'"));
        stub.reply(version("'pending'"), status(200), version("'errored','error-message':'no sentinel.hcl'"));
        TfeClient tfe = stub.client();

        assertThat(tfe.policySets().upload("polset-1", FILES).status()).hasToString("ready");
        assertThatThrownBy(() -> tfe.policySets().upload("polset-1", FILES)).hasMessageContaining("no sentinel.hcl");

        assertThat(stub.takeLine()).isEqualTo("POST /policy-sets/polset-1/versions");
        assertThat(stub.takeLine()).isEqualTo("PUT /blob");
        assertThat(stub.takeLine()).isEqualTo("GET /policy-set-versions/polsetver-1");
    }

    @Test
    void anUploadWhoseReplyWasLostIsJudgedByTheStatus() {
        stub.reply(version("'pending'"), StubApi.lostReply(), status(404), version("'ready'"));
        stub.reply(version("'pending'"), status(404));
        TfeClient tfe = stub.client();

        assertThat(tfe.policySets().upload("polset-1", FILES).status()).hasToString("ready");
        assertThatThrownBy(() -> tfe.policySets().upload("polset-1", FILES)).isInstanceOf(NotFoundException.class);
    }

    @Test
    void aPolicyIsCreatedWithItsCode() {
        stub.reply(object("policies", "pol-1", "{}"), status(200), object("policies", "pol-1", "{}"));

        stub.client()
                .policies()
                .createAndUpload("acme", PolicyOptions.builder().name("é").build(), "main = \"é\"");

        stub.take();
        RecordedRequest upload = stub.take();
        assertThat(upload.getTarget()).isEqualTo("/api/v2/policies/pol-1/upload");
        assertThat(upload.getBody().utf8()).isEqualTo("main = \"é\"");
    }

    @Test
    void aPlanIsExportedOnceTheServerHasPackedIt() throws IOException {
        stub.reply(2, object("plan-exports", "pe-1", "{'status':'queued'}"));
        stub.reply(
                object("plan-exports", "pe-1", "{'status':'finished'}"),
                status(200).body("mocks"));
        stub.reply(2, object("plan-exports", "pe-2", "{'status':'expired'}"));
        TfeClient tfe = stub.client();

        try (InputStream mocks = tfe.planExports().export("plan-1", Duration.ofMinutes(1))) {
            assertThat(mocks).hasContent("mocks");
        }
        assertThatThrownBy(() -> tfe.planExports().export("plan-1", Duration.ofMinutes(1)))
                .hasMessageContaining("pe-2 is expired");
    }

    @Test
    void aStacksFilesWaitForTheirUploadUrl() {
        stub.reply(
                object("stack-configurations", "stc-1", "{}"),
                document("{'data':{'source-upload-url':null}}"),
                document("{'data':{'source-upload-url':'/blob'}}"),
                status(200));

        stub.client()
                .stackConfigurations()
                .createAndUpload(
                        "st-1", FILES, StackConfigurationOptions.builder().build());

        stub.take();
        stub.take();
        assertThat(stub.takeLine()).isEqualTo("GET /stack-configurations/stc-1/upload-url");
        assertThat(stub.takeLine()).isEqualTo("PUT /blob");
    }

    @Test
    void aModulesTestsRunOnTheFilesJustUploaded() {
        stub.reply(
                object("configuration-versions", "cv-1", "{'upload-url':'/blob'}"),
                status(200),
                object("configuration-versions", "cv-1", "{'status':'uploaded'}"),
                object("test-runs", "trun-1", "{}"));
        TestRunOptions options = TestRunOptions.builder()
                .variables(Map.of("name", Value.of("${x}")))
                .build();

        stub.client().moduleTests().start(ModuleId.of("acme", "network", "aws"), FILES, options);

        stub.take();
        assertThat(stub.takeLine()).isEqualTo("PUT /blob");
        stub.take();
        Value run = stub.takeBody().get("data");
        assertThat(run.get("relationships.configuration-version.data.id").asString())
                .isEqualTo("cv-1");
        assertThat(run.get("attributes.variables[0].value").asString()).isEqualTo("\"$${x}\"");
    }

    @Test
    void aServerWithoutAuditTrailTokensDoesNotLoseItsOrganizationToken() {
        stub.reply(status(204).addHeader("TFP-AppName", "Terraform Enterprise"));

        assertThatThrownBy(() -> stub.client().organizationTokens().deleteForAuditTrail("acme"))
                .isInstanceOf(InvalidInputException.class);

        assertThat(stub.takeLine()).isEqualTo("GET /ping");
        assertThat(stub.requestCount()).isOne();
    }

    @Test
    void anExplorerQueryIsWrittenAsParametersOrAsADocument() {
        stub.reply(page(""), object("explorer-saved-queries", "sq-1", "{}"));
        ExplorerQuery query = ExplorerQuery.builder(ExplorerType.MODULES)
                .filter("name", ExplorerOperator.CONTAINS, "aws")
                .filter("version", ExplorerOperator.IS, "1.1")
                .sort("-name")
                .build();
        TfeClient tfe = stub.client();

        assertThat(tfe.explorer().query("acme", query).toList()).isEmpty();
        tfe.explorer().createView("acme", "old", query);

        assertThat(stub.takeLine())
                .contains("?type=modules&filter[0][name][contains][0]=aws&filter[1][version][is][0]=1.1&sort=-name");
        assertThat(stub.takeBody().get("data.attributes.query"))
                .isEqualTo(json(
                        "{'type':'modules','sort':['-name'],'filter':[{'field':'name','operator':'contains','value':['aws']},"
                                + "{'field':'version','operator':'is','value':['1.1']}]}"));
    }

    @Test
    void anEmailsTokenIsSentButNeverShown() {
        stub.reply(refusal(404, "hunter2hunter2 has expired"));

        assertThatThrownBy(
                        () -> stub.client().emailRecipients().unsubscribeFromOrganization(Secret.of("hunter2hunter2")))
                .hasMessageContaining("has expired")
                .hasMessageNotContaining("hunter2");

        RecordedRequest request = stub.take();
        assertThat(request.getUrl().queryParameter("token")).isEqualTo("hunter2hunter2");
        assertThat(request.getBody().utf8()).isEqualTo("unsubscribe_preference=all_organization");
    }

    @Test
    void aReplyThatHoldsNoObjectIsEmpty() {
        stub.reply(document("null"), document("{'data':null}"), status(204));
        TfeClient tfe = stub.client();

        assertThat(tfe.billing().readNextInvoice("acme")).isEmpty();
        assertThat(tfe.dataRetention().workspaces().read("ws-1")).isEmpty();
        assertThat(tfe.dataRetention().organizations().read("acme")).isEmpty();
    }

    private static MockResponse.Builder version(String status) {
        return document("{'data':{'type':'policy-set-versions','id':'polsetver-1','attributes':{'status':" + status
                + "},'links':{'upload':'/blob'}}}");
    }
}
