package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FakeTfePoliciesTest {
    private static final String ORG = "/organizations/acme";
    private static final String NO = "main = rule { false }";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeWire wire = new TfeWire(fake);
    private final String workspace = wire.workspace("mobile", Map.of("auto-apply", true));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hard-mandatory | main = rule { true }  | applied         | passed
            hard-mandatory | main = rule { false } | errored         | hard_failed
            soft-mandatory | main = false          | policy_override | soft_failed
            advisory       | main = false          | applied         | passed
            hard-mandatory | main = rule { a < b } | errored         | hard_failed
            hard-mandatory | "# fake-tfe: passs"   | errored         | hard_failed
            """, quoteCharacter = '"')
    void aSentinelPolicyGatesARunByItsLevel(String level, String code, String runStatus, String checkStatus) {
        policy(set("'global':true"), "'enforcement-level':'" + level + "'", code);

        String run = wire.run(workspace, "");

        assertThat(wire.status(run)).isEqualTo(runStatus);
        assertThat(wire.get("/runs/" + run + "/policy-checks").each("attributes.status"))
                .containsExactly(checkStatus);
        assertThat(wire.get("/workspaces/" + workspace + "/resources").each("id"))
                .hasSize(runStatus.equals("applied") ? 1 : 0);
    }

    @Test
    void aCommentJudgesThePlan() {
        policy(
                set("'global':true"),
                "'enforcement-level':'hard-mandatory'",
                "\uFEFF# fake-tfe: deny delete aws_db_instance.*\r\nmain = rule { real }\r\n");
        fake.script(
                "mobile",
                RunScript.succeeds().creates("aws_db_instance.a"),
                RunScript.succeeds().replaces("aws_db_instance.a"));

        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("applied");
        String run = wire.run(workspace, "");
        String check = wire.get("/runs/" + run + "/policy-checks").each("id").get(0);
        assertThat(wire.get("/policy-checks/" + check + "/output").text())
                .contains("Sentinel Result: false", "would delete aws_db_instance.a");
    }

    @Test
    void aTestJudgesThePlanWhateverTheCodeSays() {
        policy(set("'global':true"), "'enforcement-level':'hard-mandatory'", NO);
        fake.decidePolicy("rule", plan -> plan.get("resource_changes").asList().size() == 1);
        fake.script(
                "mobile",
                RunScript.succeeds(),
                RunScript.succeeds().creates("a_b.c").creates("a_b.d"));

        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("applied");
        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("errored");
    }

    @Test
    void aSetAppliesWhereItIsAttachedAndNotExcluded() {
        String set = set("");
        policy(set, "'enforcement-level':'hard-mandatory'", NO);
        String project = wire.get("/workspaces/" + workspace)
                .json()
                .get("data.relationships.project.data.id")
                .asString();

        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("applied");
        wire.post("/policy-sets/" + set + "/relationships/projects", "{'data':[{'id':'" + project + "'}]}");
        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("errored");
        wire.post(
                "/policy-sets/" + set + "/relationships/workspace-exclusions", "{'data':[{'id':'" + workspace + "'}]}");
        assertThat(wire.status(wire.run(workspace, ""))).isEqualTo("applied");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOpaPolicyIsEvaluatedInThePostPlanStage(boolean overridable) {
        policy(
                set("'global':true,'kind':'opa','overridable':" + overridable),
                "'kind':'opa','query':'data.a.deny','enforcement-level':'mandatory'",
                "# fake-tfe: fail\npackage a");

        String run = wire.run(workspace, "");
        String evaluations = "/task-stages/"
                + wire.get("/runs/" + run + "/task-stages").each("id").get(0) + "/policy-evaluations";
        String outcomes =
                "/policy-evaluations/" + wire.get(evaluations).each("id").get(0) + "/policy-set-outcomes";

        assertThat(wire.status(run)).isEqualTo(overridable ? "post_plan_awaiting_decision" : "errored");
        assertThat(wire.get(evaluations).each("attributes.result-count.mandatory-failed"))
                .containsExactly("1");
        assertThat(wire.get(outcomes + "?filter[0][status]=failed").each("attributes.outcomes[0].policy_name"))
                .containsExactly("rule");
        assertThat(wire.get(outcomes + "?filter[0][status]=passed").each("id")).isEmpty();
        if (overridable) {
            fake.person().override(run);
            assertThat(wire.status(run)).isEqualTo("applied");
            assertThat(wire.get(evaluations).each("attributes.status")).containsExactly("overridden");
        }
    }

    @Test
    void theLatestGoodUploadOfASetIsEnforced() {
        String set = set("'global':true");
        FileSet files = FileSet.builder()
                .add("sentinel.hcl", "\uFEFF" + """
                        # policy "retired" { enforcement_level = "hard-mandatory" }
                        policy "tags" {
                          params = { required = ["team"] }
                          source = "./rules/tags.sentinel"
                          enforcement_level = "soft-mandatory"
                        }
                        module "helpers" { source = "./helpers.sentinel" }
                        policy "hint" { /* enforcement_level = "hard-mandatory" */ } // policy "old" {}
                        """.replace("\n", "\r\n"))
                .add("rules/tags.sentinel", NO)
                .add("hint.sentinel", NO)
                .build();

        assertThat(upload(set, files).get("status").asString()).isEqualTo("ready");
        assertThat(upload(set, FileSet.empty()).get("error-message").asString()).contains("sentinel.hcl");
        Value result = wire.get("/runs/" + wire.run(workspace, "") + "/policy-checks")
                .json()
                .get("data[0].attributes.result");
        assertThat(List.of("soft-failed", "advisory-failed", "hard-failed"))
                .map(key -> result.get(key).asLong())
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void anUploadedOpaSetFindsEachQuerysPackage() {
        upload(
                set("'global':true,'kind':'opa'"),
                FileSet.builder()
                        .add(
                                "policies.hcl",
                                "policy \"open\" {\n query = \"data.terraform.open.deny\"\n enforcement_level = \"mandatory\"\n}\n")
                        .add("a.rego", "# fake-tfe: pass\npackage terraform.open\n")
                        .add("b.rego", "# fake-tfe: fail\npackage terraform.opened\n")
                        .build());

        String run = wire.run(workspace, "");

        assertThat(wire.get("/runs/" + run + "/task-stages").each("attributes.status"))
                .containsExactly("passed");
    }

    @Test
    void whatDoesNotFitIsRefused() {
        String set = set("'global':true,'kind':'opa'");

        wire.post(ORG + "/policies", attributes("'name':'a','enforcement-level':'mandatory'"))
                .isRefused(422, "Enforcement level");
        wire.post(ORG + "/policies", resource("'name':'a','enforcement-level':'advisory'", to("policy-sets", set)))
                .isRefused(422, "kind");
        wire.post("/policy-sets/" + set + "/relationships/workspaces", "{'data':[{'id':'" + workspace + "'}]}")
                .isRefused(422, "global");
        assertThat(wire.post(
                                "/policy-sets/" + set + "/parameters",
                                attributes("'key':'k','value':'hunter2','sensitive':true"))
                        .json()
                        .toJson())
                .doesNotContain("hunter2");
    }

    private String set(String attributes) {
        return wire.post(
                        ORG + "/policy-sets",
                        attributes("'name':'rules'" + (attributes.isEmpty() ? "" : "," + attributes)))
                .id();
    }

    private void policy(String set, String attributes, String code) {
        String id = wire.post(ORG + "/policies", resource("'name':'rule'," + attributes, to("policy-sets", set)))
                .id();
        wire.send("PUT", "/policies/" + id + "/upload", code).id();
        assertThat(wire.get("/policies/" + id + "/download").text()).isEqualTo(code);
    }

    private Value upload(String set, FileSet files) {
        TfeWire.Answer version = wire.post("/policy-sets/" + set + "/versions", "");
        TfeWire.upload(
                version.json().get("data.links.upload").asString(),
                Archive.of(files).bytes());
        return wire.get("/policy-set-versions/" + version.id()).json().get("data.attributes");
    }
}
