package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeTfePermissionsTest {
    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeWire owner = new TfeWire(fake);
    private final TfeWire team = new TfeWire(fake, fake.teamToken("ci").reveal());
    private final String workspace = owner.workspace("mobile", Map.of("auto-apply", true));

    @ParameterizedTest
    @CsvSource({
        "read,  false, false, false, false, false",
        "plan,  true,  false, false, false, false",
        "write, true,  true,  true,  true,  false",
        "admin, true,  true,  true,  true,  true"
    })
    void eachFixedSetAllowsWhatItsPermissionsSay(
            String level, boolean plans, boolean applies, boolean edits, boolean locks, boolean administers) {
        fake.grant("ci", workspace, Map.of("access", level));
        String path = "/workspaces/" + workspace;
        String run = owner.run(workspace, "'auto-apply':false");

        assertThat(List.of(
                        team.post("/runs", resource("'plan-only':true", to("workspace", workspace))),
                        team.act(run, "apply"),
                        team.post(path + "/vars", attributes("'key':'a','category':'env'")),
                        team.post(path + "/actions/lock", ""),
                        team.patch(path, attributes("'description':'mine'"))))
                .map(answer -> answer.status() != 404)
                .containsExactly(plans, applies, edits, locks, administers);
        assertThat(List.of("queue-run", "queue-apply", "update-variable", "lock", "update"))
                .map(act -> team.get(path).attribute("permissions.can-" + act).asBoolean())
                .containsExactly(plans, applies, edits, locks, administers);
        assertThat(team.get("/runs/" + run + "/plan/json-output").status()).isEqualTo(administers ? 307 : 404);
        assertThat(team.get("/runs/" + run + "/plan/json-output-redacted").status())
                .isEqualTo(307);
    }

    @Test
    void aTeamWithoutAccessFindsNothing() {
        String run = owner.run(workspace, "");

        assertThat(team.get("/organizations/acme/workspaces").each("id")).isEmpty();
        assertThat(team.get("/organizations/acme/runs").each("id")).isEmpty();
        assertThat(team.get("/organizations/acme/teams").each("attributes.name"))
                .containsExactly("ci");
        assertThat(List.of(
                        "/workspaces/" + workspace,
                        "/organizations/acme/workspaces/mobile",
                        "/runs/" + run,
                        "/state-versions?filter[organization][name]=acme&filter[workspace][name]=mobile"))
                .allSatisfy(path -> team.get(path).isRefused(404, "not found"));
        team.post("/organizations/acme/workspaces", attributes("'name':'more'")).isRefused(404, "not found");
    }

    @Test
    void customAccessReadsNoStateUntilItIsGiven() {
        fake.script("mobile", RunScript.succeeds().output("arn", "a"));
        fake.grant("ci", workspace, Map.of("runs", "apply"));
        String path = "/workspaces/" + workspace;

        assertThat(team.status(team.run(workspace, ""))).isEqualTo("applied");
        team.get(path + "/current-state-version-outputs").isRefused(404, "not found");
        assertThat(team.get(path + "?include=outputs,current_state_version")
                        .json()
                        .get("included")
                        .asList())
                .isEmpty();

        fake.grant("ci", workspace, Map.of("state-versions", "read-outputs"));
        assertThat(team.outputs(workspace)).containsOnlyKeys("arn");
        team.get(path + "/current-state-version").isRefused(404, "not found");
    }

    @Test
    void rightsOnAProjectOrTheOrganizationReachItsWorkspaces() {
        String project = owner.post("/organizations/acme/projects", attributes("'name':'payments'"))
                .id();
        fake.grant("ci", project, Map.of("access", "maintain"));
        TfeWire manager =
                new TfeWire(fake, fake.teamToken("ops", "manage-workspaces").reveal());

        String made = team.post("/organizations/acme/workspaces", resource("'name':'cards'", to("project", project)))
                .id();

        assertThat(team.get("/organizations/acme/workspaces").each("id")).containsExactly(made);
        assertThat(manager.patch("/workspaces/" + made, attributes("'description':'x'"))
                        .status())
                .isEqualTo(200);
        manager.post("/organizations/acme/workspaces", resource("'name':'b'", to("project", project)))
                .isRefused(404, "not found");
        assertThat(manager.post("/organizations/acme/workspaces", attributes("'name':'b'"))
                        .status())
                .isEqualTo(201);
    }

    @Test
    void onlyAnOwnerForcesTheDeletionOfResources() {
        fake.grant("ci", workspace, Map.of("access", "admin"));
        team.run(workspace, "");

        team.send("DELETE", "/workspaces/" + workspace, "").isRefused(403, "Only owners");
        assertThat(owner.send("DELETE", "/workspaces/" + workspace, "").status())
                .isEqualTo(204);
    }

    @Test
    void autoApplyNeedsTheCreatorsRightToApply() {
        fake.grant("ci", workspace, Map.of("access", "plan"));
        String run = team.run(workspace, "");

        assertThat(team.status(run)).isEqualTo("planned");
        assertThat(team.can(run, "confirmable")).isTrue();
        assertThat(team.get("/runs/" + run).attribute("permissions.can-apply").asBoolean())
                .isFalse();
        fake.person().confirm(run);
        assertThat(team.status(run)).isEqualTo("applied");
    }

    @Test
    void aSavedPlanNeverAppliesItself() {
        assertThat(owner.status(owner.run(workspace, "'save-plan':true,'auto-apply':true")))
                .isEqualTo("planned_and_saved");
    }

    @Test
    void aRunBehindAPersonsLockIsCurrentAndPending() {
        fake.person().lock(workspace);
        String first = owner.run(workspace, "");
        String second = owner.run(workspace, "");

        assertThat(owner.status(first)).isEqualTo("pending");
        assertThat(related("current-run.data.id")).isEqualTo(first);
        assertThat(related("locked-by.data.type")).isEqualTo("users");
        fake.person().discard(first);
        assertThat(related("current-run.data.id")).isEqualTo(second);
    }

    @Test
    void anOrganizationsTokenManagesWorkspacesButNotWhatRunsInThem() {
        TfeWire organization = new TfeWire(fake, fake.organizationToken().reveal());
        String path = "/workspaces/" + workspace;

        assertThat(organization
                        .patch(path, attributes("'description':'x'"))
                        .attribute("permissions.can-queue-run")
                        .asBoolean())
                .isFalse();
        assertThat(List.of(
                        organization.post(path + "/configuration-versions", attributes("")),
                        organization.post("/runs", resource("", to("workspace", workspace))),
                        organization.get(path + "/notification-configurations"),
                        organization.get("/organizations/acme/ssh-keys")))
                .allSatisfy(answer -> answer.isRefused(404, "not found"));
    }

    @Test
    void aFeatureOutsideThePlanIsMissingEvenForOwners() {
        fake.withdrawEntitlement("teams");

        owner.get("/team-workspaces?filter[workspace][id]=" + workspace).isRefused(404, "not found");
        owner.get("/organizations/acme/teams").isRefused(404, "not found");
        assertThat(owner.get("/organizations/acme/entitlement-set")
                        .attribute("teams")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void aMisspeltRightIsRefused() {
        assertThatThrownBy(() -> fake.teamToken("ci", "manage-everything")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> fake.withdrawEntitlement("team")).hasMessageContaining("teams");
        assertThatThrownBy(() -> fake.grant("ci", workspace, Map.of("runs", "all")))
                .hasMessageContaining("Runs");
    }

    private String related(String path) {
        return fake.read("/workspaces/" + workspace)
                .get("data.relationships." + path)
                .asString();
    }
}
