package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Small points of the documented server on which other languages' clients depend. */
class FakeTfeDetailsTest {
    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeWire wire = new TfeWire(fake);
    private final String workspace = fake.createWorkspace("mobile");
    private final String path = "/workspaces/" + workspace;

    @Test
    void anEmptyRepositoryInAnUpdateChangesNothing() {
        assertThat(wire.patch(path, attributes("'vcs-repo':{}"))
                        .json()
                        .find("data.attributes.vcs-repo")
                        .isPresent())
                .isFalse();

        wire.patch(path, attributes("'vcs-repo':{'identifier':'acme/infra','github-app-installation-id':'ghain-1'}"))
                .id();
        assertThat(wire.patch(path, attributes("'vcs-repo':{}"))
                        .attribute("vcs-repo.identifier")
                        .asString())
                .isEqualTo("acme/infra");
    }

    @Test
    void aUserListsTheirOwnMemberships() {
        assertThat(wire.get("/organization-memberships").each("attributes.email"))
                .containsExactly("api-user@example.com");
    }

    @Test
    void aVerificationLeavesADeliveryResponse() {
        String id = wire.post(
                        path + "/notification-configurations",
                        attributes("'name':'a','destination-type':'slack','url':'https://hooks.invalid/'"))
                .id();

        assertThat(wire.post("/notification-configurations/" + id + "/actions/verify", "")
                        .attribute("delivery-responses[0].code")
                        .asString())
                .isEqualTo("200");
    }

    @Test
    void onlyEnterpriseKeepsEmailAddresses() {
        String body = attributes("'name':'a','destination-type':'email','email-addresses':['a@example.com']");

        assertThat(wire.post(path + "/notification-configurations", body)
                        .json()
                        .get("data.attributes")
                        .asMap())
                .doesNotContainKey("email-addresses");
        try (FakeTfe enterprise = FakeTfe.builder().enterprise().start()) {
            TfeWire.Answer answer = new TfeWire(enterprise)
                    .post("/workspaces/" + enterprise.createWorkspace("a") + "/notification-configurations", body);
            assertThat(answer.attribute("email-addresses").asStringList()).containsExactly("a@example.com");
            assertThat(answer.header("TFP-AppName")).isEqualTo("Terraform Enterprise");
        }
    }

    @Test
    void aVersionThreeStateHasOutputsAndResources() {
        String state = """
                {"version": 3, "serial": 1, "modules": [
                  {"path": ["root"], "outputs": {"arn": {"type": "string", "value": "a"}},
                   "resources": {"aws_s3_bucket.a.0": {}, "data.aws_region.here": {}}},
                  {"path": ["root", "net"], "outputs": {"hidden": {"value": "b"}}, "resources": {"aws_vpc.main": {}}}]}""";
        wire.post(path + "/actions/lock", "").id();
        wire.post(
                        path + "/state-versions",
                        attributes("'serial':1,'md5':'" + Digests.md5Hex(state) + "','state':'"
                                + Base64.getEncoder().encodeToString(state.getBytes(UTF_8)) + "'"))
                .id();

        assertThat(wire.outputs(workspace)).isEqualTo(Map.of("arn", Value.of("a")));
        assertThat(wire.get(path + "/resources").each("attributes.address"))
                .containsExactly("aws_s3_bucket.a[0]", "module.net.aws_vpc.main");
    }

    @Test
    void anUnassignedSshKeyIsAbsent() {
        String key = wire.post("/organizations/acme/ssh-keys", attributes("'name':'a','value':'secret'"))
                .id();

        assertThat(relationships(wire.get(path))).doesNotContainKey("ssh-key");
        assertThat(relationships(wire.patch(path + "/relationships/ssh-key", attributes("'id':'" + key + "'"))))
                .containsKey("ssh-key");
        assertThat(relationships(wire.patch(path + "/relationships/ssh-key", attributes("'id':null"))))
                .doesNotContainKey("ssh-key");
    }

    @Test
    void anOrganizationsTokenIsAskedForInTheSingular() {
        assertThat(wire.post("/organizations/acme/authentication-token", "{'data':{'type':'authentication-token'}}")
                        .status())
                .isEqualTo(201);
    }

    @Test
    void aRunMayUseAnotherWorkspacesConfiguration() {
        String version = fake.uploadConfiguration(
                fake.createWorkspace("other"),
                FileSet.builder().add("main.tf", "").build());

        String run = wire.post(
                        "/runs",
                        resource(
                                "'auto-apply':true",
                                to("workspace", workspace) + "," + to("configuration-version", version)))
                .id();

        assertThat(wire.status(run)).isEqualTo("applied");
        assertThat(wire.get(path + "/resources").each("id")).hasSize(1);
    }

    private static Map<String, Value> relationships(TfeWire.Answer answer) {
        return answer.json().get("data.relationships").asMap();
    }
}
