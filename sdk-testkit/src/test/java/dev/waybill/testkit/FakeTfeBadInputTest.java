package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Puts a value of every JSON type in every place of valid documents. */
class FakeTfeBadInputTest {
    private static final String ORG = "/organizations/acme";
    private static final List<Value> STRANGERS = Json.parse(
                    "[null, 1.5, \"\", \"(\", true, [], [7], [{}], {}, {\"data\": 7}]")
            .asList();

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeWire wire = new TfeWire(fake);

    @Test
    void noDocumentFailsOrWedgesTheServer() {
        String id = wire.workspace("app", Map.of());
        String workspace = "/workspaces/" + id;
        String locked = "/workspaces/" + fake.createWorkspace("locked");
        wire.post(locked + "/actions/lock", "");
        String team = wire.post(ORG + "/teams", attributes("'name':'ops'")).id();
        String project =
                wire.post(ORG + "/projects", attributes("'name':'apps'")).id();
        String task = wire.post(ORG + "/tasks", attributes("'name':'t','url':'https://task.invalid'"))
                .id();
        String set = wire.post(ORG + "/varsets", attributes("'name':'s'")).id();
        String token = wire.post(
                        ORG + "/oauth-clients",
                        attributes("'service-provider':'github','http-url':'h','api-url':'a','oauth-token-string':'s'"))
                .json()
                .get("data.relationships.oauth-tokens.data[0].id")
                .asString();
        String binding = "{'attributes':{'key':'k','value':'v'}}";

        vary(
                "PATCH",
                workspace,
                resource(
                        "'tag-names':['a'],'operations':true,'setting-overwrites':{'execution-mode':true},'trigger-prefixes':['a'],"
                                + "'working-directory':'w','vcs-repo':{'identifier':'a/b','oauth-token-id':'" + token
                                + "','tags-regex':'v'}",
                        to("project", project) + ",'tag-bindings':{'data':[" + binding + "]}"));
        vary("PATCH", workspace + "/tag-bindings", "{'data':[" + binding + "]}");
        vary("POST", workspace + "/relationships/tags", "{'data':[{'type':'tags','attributes':{'name':'a'}}]}");
        vary(
                "POST",
                workspace + "/tasks",
                resource("'enforcement-level':'advisory','stages':['pre_plan']", to("task", task)));
        vary("POST", workspace + "/actions/lock", "{'reason':'r'}");
        vary(
                "PATCH",
                "/projects/" + project,
                attributes("'default-execution-mode':'remote','setting-overwrites':{'default-execution-mode':true}"));
        vary(
                "PATCH",
                "/varsets/" + set,
                resource("'global':false", "'vars':{'data':[{'attributes':{'key':'k','category':'env'}}]}"));
        vary(
                "POST",
                "/team-projects",
                resource(
                        "'access':'custom','project-access':{'teams':'read'}",
                        to("team", team) + "," + to("project", project)));
        vary("POST", "/runs", resource("'plan-only':true,'variables':[{'key':'k','value':'1'}]", to("workspace", id)));
        variants(json("{'serial':1,'lineage':'l','outputs':{'a':{'value':1,'sensitive':false}},"
                        + "'resources':[{'type':'t','name':'n','instances':[{'index_key':0}]}]}"))
                .forEach(state -> {
                    byte[] bytes = state.toJson().getBytes(UTF_8);
                    send(
                            "POST",
                            locked + "/state-versions",
                            json(attributes("'force':true,'serial':1,'md5':'" + Digests.md5Hex(bytes) + "','state':'"
                                    + Base64.getEncoder().encodeToString(bytes) + "'")));
                });
    }

    private void vary(String method, String path, String valid) {
        assertThat(wire.send(method, path, valid).status()).as(valid).isBetween(200, 299);
        variants(json(valid)).forEach(body -> send(method, path, body));
    }

    private void send(String method, String path, Value body) {
        TfeWire.Answer answer = wire.send(method, path, body.toJson());
        assertThat(answer.status())
                .as("%s %s %s: %s", method, path, body, answer.text())
                .isLessThan(500);
        assertThat(fake.read(ORG + "/workspaces?include=outputs,project")
                        .get("data")
                        .asList())
                .hasSize(2);
    }

    private static Stream<Value> variants(Value value) {
        Stream<Value> deeper = Stream.empty();
        if (value.isMap()) {
            deeper = value.asMap().entrySet().stream()
                    .flatMap(member -> variants(member.getValue())
                            .map(variant -> value.with(Value.pathOf(member.getKey()), variant)));
        } else if (value.isList()) {
            deeper = variants(value.asList().get(0)).map(variant -> Value.of(List.of(variant)));
        }
        return Stream.concat(STRANGERS.stream(), deeper);
    }

    private static Value json(String singleQuoted) {
        return Json.parse(singleQuoted.replace('\'', '"'));
    }
}
