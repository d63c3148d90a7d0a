package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeTfeAuditTest {
    private static final String TRAIL = "/organization/audit-trail";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder().clock(TfeWire.STANDING).start();

    private final TfeWire wire = new TfeWire(fake);
    private final TfeWire auditor = new TfeWire(fake, fake.organizationToken().reveal());

    @Test
    void eachChangeIsAnEventAndARefusalOrAReadIsNone() {
        String workspace = wire.workspace("mobile", Map.of());
        fake.person().confirm(wire.run(workspace, ""));
        fake.grant("ci", workspace, Map.of("access", "read"));
        wire.post("/runs", attributes("")).isRefused(422, "Workspace");
        wire.get("/workspaces/" + workspace).id();
        wire.send("DELETE", "/workspaces/" + workspace, "");

        assertThat(auditor.get(TRAIL).json().get("data").asList())
                .map(event -> String.join(
                        " ",
                        event.get("auth.description").asString(),
                        event.get("resource.action").asString(),
                        event.get("resource.type").asString()))
                .containsExactly(
                        "api-user destroy workspace",
                        "person add_team workspace",
                        "person create team",
                        "person apply run",
                        "api-user create run",
                        "person create workspace");
    }

    @Test
    void theTrailIsPagedFilteredAndKeptForTwoWeeks() {
        fake.createWorkspace("old");
        fake.advance(Duration.ofDays(1));
        List<String> recent = List.of(fake.createWorkspace("a"), fake.createWorkspace("b"));

        assertThat(auditor.get(TRAIL + "?since=2030-01-01T00:00:00.000Z").each("resource.id"))
                .hasSameElementsAs(recent);
        assertThat(auditor.get(TRAIL + "?page[size]=2")
                        .json()
                        .get("pagination.next_page")
                        .asLong())
                .isEqualTo(2);
        assertThat(auditor.get(TRAIL + "?page[size]=2&page[number]=2").each("id"))
                .hasSize(1);
        auditor.get(TRAIL + "?since=yesterday").isRefused(400, "since");
        fake.advance(Duration.ofDays(13));
        assertThat(auditor.get(TRAIL).each("resource.id")).hasSameElementsAs(recent);
    }

    @Test
    void anAuditTrailTokenReadsTheTrailAndNothingElse() {
        TfeWire reader = new TfeWire(
                fake,
                wire.post("/organizations/acme/authentication-token?token=audit-trails", "")
                        .attribute("token")
                        .asString());

        assertThat(reader.get(TRAIL).each("resource.type")).containsExactly("authentication_token");
        assertThat(auditor.get(TRAIL).status()).isEqualTo(200);
        reader.get("/organizations/acme/workspaces").isRefused(404, "not found");
        wire.get(TRAIL).isRefused(404, "not found");
    }
}
