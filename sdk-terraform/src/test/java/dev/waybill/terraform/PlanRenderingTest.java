package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.HOLD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.internal.output.TerraformJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRenderingTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void showsValuesBeforeAndAfterAndThatASecretChangesButNeverTheSecret(String tool) {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", """
                variable "size" {}
                variable "token" {}
                variable "marked" { sensitive = true }
                resource "terraform_data" "db" { input = { size = var.size, token = var.token, marked = var.marked, same = "kept" } }
                resource "terraform_data" "disk" { triggers_replace = var.size }
                resource "terraform_data" "keyed" { for_each = toset([var.token]) }
                output "size" { value = var.size }
                """);
        cli.unit()
                .variable("size", "small")
                .variable("token", Secret.of("old-hush"))
                .variable("marked", "old-mum")
                .build()
                .run(APPLY);
        CliUnit unit = cli.unit()
                .variable("size", "large")
                .variable("token", Secret.of("new-hush"))
                .variable("marked", "new-mum")
                .build();

        Plan plan = unit.run(HOLD).plan().orElseThrow();

        assertThat(plan.render().text())
                .startsWith("Plan: 2 to add, 1 to change, 2 to destroy.\n\n-/+ terraform_data.disk (replace)\n")
                .contains(
                        "~ triggers_replace = \"small\" -> \"large\"  # forces replacement",
                        "~ input.size = \"small\" -> \"large\"",
                        "~ input.token = \"[secret]\" -> \"[secret]\"",
                        "~ input.marked = (sensitive value) -> (sensitive value)",
                        "+ terraform_data.keyed[\"[secret]\"] (create)\n    + id = (known after apply)",
                        "~ output.size (update)\n    ~ value = \"small\" -> \"large\"")
                .doesNotContain("input.same", "hush", "mum");
        Value json = plan.json().orElseThrow();
        assertThat(json.get("resource_changes[0].change.after.input.size").asString())
                .isEqualTo("large");
        assertThat(json.toJson()).doesNotContain("hush", "mum");
        assertThat(unit.pendingPlan().orElseThrow().render().markdown())
                .isEqualTo(plan.render().markdown());
    }

    @Test
    void theKeysOfASensitiveMapAndTheUnmarkedPartsOfAServersPlanStayHidden() {
        Value document = Json.parse("""
                {"format_version": "1.2", "variables": {"v": {"value": "hush"}}, "configuration": {"constant_value": "hush"},
                 "resource_changes": [{"address": "a.b", "type": "a", "change": {"actions": ["delete", "create"],
                   "before": {"data": {"hush": ["1"]}}, "after": {"data": {"hush": ["2"]}},
                   "after_unknown": {"data": {"hush": [false]}}, "replace_paths": [["data", "hush"]],
                   "before_sensitive": {"data": {"hush": [false]}}, "after_sensitive": {"data": true}}}]}""");

        Plan plan =
                TerraformJson.storedPlan(document, "plan-1", false, Masker.NONE).build();

        assertThat(plan.json().orElseThrow().toJson()).doesNotContain("hush");
        assertThat(plan.render().text())
                .contains("~ data = (sensitive value) -> (sensitive value)  # forces replacement");
    }

    @Test
    void aRequestsTextStaysInsideTheFence() {
        String hostile = "x\n/merge\r@all\u2028/close ````` [a](b)";
        Plan plan = Plan.builder("p")
                .change(update("a.b[" + hostile + "]", Map.of(), Map.of(hostile, hostile)))
                .build();

        List<String> lines = List.of(plan.render().markdown().split("\\R", 0));

        assertThat(lines).hasSize(6).noneMatch(line -> line.strip().startsWith("/"));
        assertThat(lines.get(2)).isEqualTo("``````diff");
        assertThat(lines.get(5)).isEqualTo("``````");
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 777, 5_000, 60_000})
    void aLargePlanIsCutWithACountAndKeepsItsDeletions(int limit) {
        Plan.Builder plan = Plan.builder("p");
        for (int i = 0; i < 3000; i++) {
            plan.change(update("a.b" + i, Map.of("v", "old"), Map.of("v", "`".repeat(i % 90))));
        }
        plan.change(ResourceChange.of("a.last", "a", ChangeAction.DELETE));

        String markdown = plan.build().render().withMaxLength(limit).markdown();

        long shown =
                markdown.lines().filter(line -> line.matches("[-~] a\\..*")).count();
        assertThat(markdown)
                .hasSizeLessThanOrEqualTo(limit)
                .contains("- a.last (delete)")
                .endsWith("\n" + (3001 - shown) + " more changes left out.\n");
    }

    @Test
    void longValuesAreShownWhereTheyDiffer() {
        String shared = "x".repeat(5000);
        Plan plan = Plan.builder("p")
                .change(update("a.b", Map.of("v", shared + "old" + shared), Map.of("v", shared + "new" + shared)))
                .build();

        assertThat(plan.render().text())
                .contains("xoldx", "xnewx", "more characters)")
                .hasSizeLessThan(1000);
    }

    @Test
    void anApproverWhoAllowsTheRoomSeesEveryDifference() {
        String between = "x".repeat(5000);
        Map<String, Object> after = new TreeMap<>(Map.of("policy", "new" + between + "admin"));
        for (int i = 0; i < 300; i++) {
            after.put("a" + i, i);
        }
        Plan plan = Plan.builder("p")
                .change(update("a.b", Map.of("policy", "old" + between + "reader"), after))
                .build();
        Plan huge = Plan.builder("p")
                .change(update("a.b", Map.of("v", ""), Map.of("v", between.repeat(30))))
                .change(update("a.c", Map.of("v", 1), Map.of("v", 2)))
                .build();

        assertThat(plan.render().withMaxLength(100_000).text())
                .contains("xreader", "xadmin", "a299 = 299")
                .doesNotContain("left out", "more characters");
        assertThat(huge.render().withMaxLength(100_000).text()).contains("more characters)", "v = 1 -> 2");
    }

    @Test
    void someAddressesCanBeShownAlone() {
        Plan plan = Plan.builder("p")
                .change(update("module.mine.a.b", Map.of("v", 1), Map.of("v", 2)))
                .change(ResourceChange.of("module.theirs.a.b", "a", ChangeAction.DELETE))
                .outputChange("theirs", ChangeAction.DELETE)
                .build();

        assertThat(plan.render().filter(address -> address.contains("mine")).text())
                .isEqualTo("""
                Plan: 0 to add, 1 to change, 0 to destroy.

                ~ module.mine.a.b (update)
                    ~ v = 1 -> 2

                The plan has 2 other changes.
                """);
    }

    @Test
    void countsAloneAreNeverShownAsNoChanges() {
        Plan counted = Plan.builder("p").summary(PlanSummary.of(0, 0, 3)).build();

        assertThat(counted.render().filter(address -> false).text()).contains("3 to destroy", "not disclosed");
        assertThat(Plan.builder("p").build().render().text()).isEqualTo("No changes.\n");
    }

    @Test
    void anIdIsTheDigestOfTheChangesAsJson() {
        Value changes = Json.parse("[{\"z\\n\": [1.5, null, {}, []], \"a\": \"\uD83D\uDE00\"}, true]");

        assertThat(TerraformJson.planId("in", changes))
                .isEqualTo("plan-"
                        + Digests.sha256Hex("[\"in\"," + changes.toJson() + "]").substring(0, 20));
    }

    private static ResourceChange update(String address, Object before, Object after) {
        return ResourceChange.of(address, "a", ChangeAction.UPDATE).withValues(Value.of(before), Value.of(after));
    }
}
