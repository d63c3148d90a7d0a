package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.internal.Digests;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeTfeWorkspacesTest {
    private static final String ORG = "/organizations/acme";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder()
            .clock(TfeWire.STANDING)
            .stateProcessingTime(Duration.ofSeconds(5))
            .start();

    private final TfeWire wire = new TfeWire(fake);
    private final String id = fake.createWorkspace("app", Map.of("description", "first"));
    private final String path = "/workspaces/" + id;

    @Test
    void aPatchKeepsClearsOrSetsAndARefusedOneChangesNothing() {
        assertThat(wire.patch(path, attributes("'name':'renamed','misspelt':1"))
                        .attribute("description")
                        .asString())
                .isEqualTo("first");
        wire.patch(path, attributes("'description':'second','execution-mode':'agent'"))
                .isRefused(422, "agent-pool-id");
        assertThat(wire.get(ORG + "/workspaces/renamed")
                        .attribute("description")
                        .asString())
                .isEqualTo("first");
        assertThat(wire.patch(path, attributes("'description':null"))
                        .attribute("description")
                        .isNull())
                .isTrue();
        wire.get(ORG + "/workspaces/app").isRefused(404, "not found");
        wire.post(ORG + "/workspaces", attributes("'name':'RENAMED'")).isRefused(422, "Name has already been taken");
    }

    @Test
    void executionModeIsInheritedUntilOverwritten() {
        String pool =
                wire.post(ORG + "/agent-pools", attributes("'name':'pool'")).id();
        wire.patch(ORG, attributes("'default-execution-mode':'local'")).id();
        assertThat(wire.get(path).attribute("execution-mode").asString()).isEqualTo("local");
        assertThat(wire.patch(path, attributes("'execution-mode':'agent','agent-pool-id':'" + pool + "'"))
                        .text())
                .contains(pool);
        wire.send("DELETE", "/agent-pools/" + pool, "").isRefused(422, "still being used");
        assertThat(wire.patch(path, attributes("'setting-overwrites':{'execution-mode':false}"))
                        .attribute("execution-mode")
                        .asString())
                .isEqualTo("local");
        assertThat(wire.send("DELETE", "/agent-pools/" + pool, "").status()).isEqualTo(204);
    }

    @Test
    void lockConflictsSayWhoHoldsIt() {
        wire.post(path + "/actions/unlock", "").isRefused(409, "already unlocked");
        fake.person().lock(id);
        wire.post(path + "/actions/lock", "").isRefused(409, "already locked");
        wire.post(path + "/actions/unlock", "").isRefused(409, "is locked by User person");
        wire.post(path + "/actions/safe-delete", "").isRefused(409, "locked");
        wire.post(path + "/actions/force-unlock", "").id();
        String team = wire.post(ORG + "/teams", attributes("'name':'ops'")).id();
        fake.grant("ops", path.substring("/workspaces/".length()), Map.of("workspace-locking", true));
        TfeWire asTeam = new TfeWire(
                fake,
                wire.post("/teams/" + team + "/authentication-token", "")
                        .attribute("token")
                        .asString());
        assertThat(asTeam.post(path + "/actions/lock", "{'reason':'why'}")
                        .attribute("locked-reason")
                        .asString())
                .isEqualTo("why");
        wire.post(path + "/actions/unlock", "").isRefused(409, "is locked by Team ops");
    }

    @Test
    void aSensitiveVariableIsWriteOnlyAndStaysSensitive() {
        String body = attributes("'key':'k','value':'hunter2','category':'env','sensitive':true");
        TfeWire.Answer created = wire.post(path + "/vars", body);
        String variable = path + "/vars/" + created.id();
        wire.post(path + "/vars", body).isRefused(422, "Key has already been taken");
        wire.post(path + "/vars", body.replace("env", "terraform")).id();
        wire.patch(variable, attributes("'sensitive':false")).isRefused(422, "Sensitive");
        assertThat(wire.patch(variable, attributes("'value':'other'")).attribute("version-id"))
                .isNotEqualTo(created.attribute("version-id"));
        assertThat(wire.get(path + "/vars?page[size]=1").each("attributes.value"))
                .containsExactly("null", "null");
        wire.get("/workspaces/" + fake.createWorkspace("other") + "/vars/" + created.id())
                .isRefused(404, "not found");
    }

    @Test
    void stateNeedsTheLockADigestAndAGreaterSerialAndIsProcessedLater() {
        String state =
                "{\"version\":4,\"serial\":3,\"lineage\":\"l\",\"outputs\":{\"a\":{\"value\":[1]}},\"resources\":[]}";
        String body = attributes("'serial':3,'md5':'" + Digests.md5Hex(state) + "'");
        wire.post(path + "/state-versions", body).isRefused(409, "locked");
        wire.post(path + "/actions/lock", "");
        String url = wire.post(path + "/state-versions", body)
                .attribute("hosted-state-upload-url")
                .asString();
        wire.post(path + "/actions/unlock", "").isRefused(409, "still pending");
        TfeWire.upload(url, (state + " ").getBytes(UTF_8)).isRefused(422, "Md5");
        assertThat(TfeWire.upload(url, state.getBytes(UTF_8)).status()).isEqualTo(200);
        wire.post(path + "/state-versions", attributes("'serial':3,'md5':'other'"))
                .isRefused(409, "serial");
        wire.post(path + "/actions/unlock", "").id();

        wire.get(path + "/current-state-version-outputs").isRefused(503, "being processed");
        wire.post(path + "/actions/safe-delete", "").isRefused(409, "being processed");
        fake.advance(Duration.ofSeconds(5));
        assertThat(wire.outputs(id)).hasToString("{a=[1]}");
        String download = wire.get(path + "/current-state-version")
                .attribute("hosted-state-download-url")
                .asString();
        assertThat(TfeWire.fetch(download).status()).isEqualTo(401);
        assertThat(TfeWire.fetch(wire.get(download).header("Location")).text()).isEqualTo(state);
    }

    @Test
    void tagsAreLowerCasedAndBindingsInheritedFromTheProject() {
        fake.createWorkspace("untagged");
        wire.post(path + "/relationships/tags", "{'data':[{'type':'tags','attributes':{'name':'Prod'}}]}");
        assertThat(wire.get(ORG + "/workspaces?search[tags]=prod").each("id")).containsExactly(id);
        wire.send("DELETE", path + "/relationships/tags", "{'data':[{'type':'tags','attributes':{'name':'prod'}}]}");
        assertThat(wire.get(ORG + "/tags").each("id")).isEmpty();

        String project = wire.post(
                        ORG + "/projects",
                        resource(
                                "'name':'Mobile apps'",
                                "'tag-bindings':{'data':[{'attributes':{'key':'env','value':'dev'}},{'attributes':{'key':'team','value':'m'}}]}"))
                .id();
        wire.patch(path, resource("", to("project", project))).id();
        wire.patch(path + "/tag-bindings", "{'data':[{'attributes':{'key':'env','value':'prod'}}]}");
        wire.patch(path + "/tag-bindings", "{'data':[{'attributes':{'key':'hcp:x'}}]}")
                .isRefused(422, "Key");
        assertThat(wire.get(path + "/effective-tag-bindings").each("attributes.value"))
                .containsExactly("prod", "m");
        assertThat(wire.get(ORG + "/workspaces?filter[tagged][0][key]=team").each("id"))
                .containsExactly(id);
        wire.send("DELETE", "/projects/" + project, "").isRefused(422, "contains workspaces");
    }

    @Test
    void fixedAccessImpliesItsRightsAndGoesWithItsTeam() {
        String team = wire.post(ORG + "/teams", attributes("'name':'ops'")).id();
        String links = to("team", team) + "," + to("workspace", id);
        wire.post("/team-workspaces", resource("'access':'write','runs':'read'", links))
                .isRefused(422, "custom");
        TfeWire.Answer grant = wire.post("/team-workspaces", resource("'access':'write'", links));
        assertThat(grant.attribute("runs").asString()).isEqualTo("apply");
        TfeWire.Answer custom =
                wire.patch("/team-workspaces/" + grant.id(), attributes("'access':'custom','runs':'plan'"));
        assertThat(custom.attribute("variables").asString()).isEqualTo("write");
        wire.send("DELETE", "/teams/" + team, "");
        assertThat(wire.get("/team-workspaces?filter[workspace][id]=" + id).each("id"))
                .isEmpty();
    }

    @Test
    void secretsAreShownOnceOrNever() {
        String tokens = "/agent-pools/"
                + wire.post(ORG + "/agent-pools", attributes("'name':'pool'")).id() + "/authentication-tokens";
        assertThat(wire.post(tokens, attributes("'description':'a'"))
                        .attribute("token")
                        .asString())
                .contains(".atlasv1.");
        assertThat(wire.get(tokens).each("attributes.token")).containsExactly("null");
        TfeWire.Answer key = wire.post(ORG + "/ssh-keys", attributes("'name':'k','value':'hunter2'"));
        assertThat(wire.patch(path + "/relationships/ssh-key", attributes("'id':'" + key.id() + "'"))
                        .text())
                .contains(key.id());
        assertThat(
                        List.of(
                                key,
                                wire.post(
                                        ORG + "/tasks",
                                        attributes("'name':'t','url':'https://task.invalid','hmac-key':'hunter2'")),
                                wire.post(
                                        path + "/notification-configurations",
                                        attributes(
                                                "'name':'n','destination-type':'generic','url':'https://hook.invalid','token':'hunter2','enabled':true"))))
                .allSatisfy(answer -> assertThat(answer.json().toJson()).doesNotContain("hunter2"));
    }

    @Test
    void variableSetsApplyByScopeAndAnUpdateAddsVariables() {
        String project =
                wire.get(path).json().get("data.relationships.project.data.id").asString();
        String variable = "'vars':{'data':[{'attributes':{'key':'a','category':'env'}}]}";
        String set = "/varsets/"
                + wire.post(ORG + "/varsets", resource("'name':'shared'", variable))
                        .id();
        assertThat(wire.get(path + "/varsets").each("id")).isEmpty();
        wire.post(set + "/relationships/projects", "{'data':[{'id':'" + project + "'}]}");
        wire.patch(set, resource("", variable)).isRefused(422, "already been taken");
        wire.patch(set, resource("", variable.replace("'a'", "'b'"))).id();
        assertThat(wire.get(path + "/all-vars").each("attributes.key")).containsExactly("a", "b");
    }

    @Test
    void rollingBackMakesANewVersionOfTheOldState() {
        wire.post(path + "/actions/lock", "");
        List<String> versions = Stream.of(1, 2)
                .map(serial -> {
                    String state = "{\"serial\":" + serial + ",\"outputs\":{\"n\":{\"value\":" + serial + "}}}";
                    return wire.post(
                                    path + "/state-versions",
                                    attributes("'serial':" + serial + ",'md5':'" + Digests.md5Hex(state) + "','state':'"
                                            + Base64.getEncoder().encodeToString(state.getBytes(UTF_8)) + "'"))
                            .id();
                })
                .toList();
        assertThat(wire.patch(path + "/state-versions", resource("", to("rollback-state-version", versions.get(0))))
                        .attribute("serial")
                        .asInt())
                .isEqualTo(3);
        fake.advance(Duration.ofSeconds(5));
        assertThat(wire.outputs(id)).hasToString("{n=1}");
    }

    @Test
    void stateConsumersAreEditedOnlyWhileSharingIsNotGlobal() {
        String consumers = path + "/relationships/remote-state-consumers";
        String reader = fake.createWorkspace("reader");
        String other = fake.createWorkspace("other");
        wire.post(consumers, "{'data':[{'id':'" + other + "'}]}");
        wire.patch(consumers, "{'data':[{'id':'" + reader + "'}]}");
        assertThat(wire.get(consumers).each("id")).containsExactly(reader);
        wire.patch(path, attributes("'global-remote-state':true"));
        assertThat(wire.get(consumers).each("id")).containsExactly(reader, other);
        wire.patch(consumers, "{'data':[]}").isRefused(422, "global-remote-state");
    }
}
