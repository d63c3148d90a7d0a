package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.internal.output.TerraformJson;
import dev.waybill.terraform.internal.output.UiStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The readers of Terraform's output, against what the real programs print. */
class TerraformOutputTest {
    private static final String ROOT = """
            variable "password" { sensitive = true }
            variable "generation" { default = 1 }
            resource "terraform_data" "kept" { input = { password = var.password, size = 3 } }
            resource "terraform_data" "replaced" { triggers_replace = var.generation }
            output "password" {
              value     = var.password
              sensitive = true
            }
            """;

    @TempDir
    Path directory;

    private static Plan plan(Scratchpad pad, String... variables) throws Exception {
        String[] arguments = Stream.concat(Stream.of("plan", "-json", "-out=plan"), Stream.of(variables))
                .toArray(String[]::new);
        UiStream stream = UiStream.of(pad.run(0, arguments));
        Plan plan = TerraformJson.plan(Json.parse(pad.run(0, "show", "-json", "plan")), "inputs", false, Masker.NONE)
                .build();
        assertThat(stream.summary()).contains(plan.summary());
        assertThat(stream.changes())
                .map(Object::toString)
                .containsExactlyInAnyOrderElementsOf(
                        plan.changes().stream().map(Object::toString).toList());
        return plan;
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aPlanIsNamedByItsChangesAndHoldsNoSecret(String program) throws Exception {
        Scratchpad pad = new Scratchpad(program, directory).write("main.tf", ROOT);

        Plan first = plan(pad, "-var=password=hunter2");
        assertThat(first.isInitial()).isTrue();
        assertThat(first.summary()).isEqualTo(PlanSummary.of(2, 0, 0));
        assertThat(first.outputChanges()).containsEntry("password", ChangeAction.CREATE);
        assertThat(first.changes().get(0).after().get("input"))
                .isEqualTo(Value.of(Map.of("password", "(sensitive value)", "size", 3)));
        assertThat(Approval.refusingDestruction().decide(first).isApproved()).isTrue();
        assertThat(Approval.ofPlan(first.id())
                        .decide(plan(pad, "-var=password=other"))
                        .isApproved())
                .isFalse();
        assertThat(Approval.ofPlan(first.id())
                        .decide(plan(pad, "-var=password=hunter2"))
                        .isApproved())
                .isTrue();

        pad.run(0, "apply", "plan");
        pad.write(
                "main.tf",
                ROOT.replace("\"kept\"", "\"renamed\"")
                        + "moved {\n from = terraform_data.kept\n to = terraform_data.renamed\n}\n");
        Plan second = plan(pad, "-var=password=hunter2", "-var=generation=2");
        assertThat(second.isInitial()).isFalse();
        assertThat(second.changes())
                .map(Object::toString)
                .containsExactly("move terraform_data.renamed", "replace terraform_data.replaced");
        assertThat(Approval.refusingDestruction().decide(second))
                .hasToString("rejected: the plan would destroy 1 resource: terraform_data.replaced");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-json", "-no-color", "-input=false"})
    void anErrorReadsTheSameInEveryFormat(String format) throws Exception {
        Scratchpad pad = new Scratchpad("terraform", directory)
                .write("main.tf", "\noutput \"o\" { value = [\"neighbour\", a.b] }\n");

        List<Diagnostic> diagnostics = UiStream.of(pad.run(1, "plan", format)).diagnostics();

        assertThat(diagnostics).hasSize(1);
        assertThat(diagnostics.get(0).toString())
                .isEqualTo("main.tf:2: Error: Reference to undeclared resource: "
                        + "A managed resource \"a\" \"b\" has not been declared in the root module.");
    }

    @Test
    void masksTextAfterDecodingIt() {
        List<ProgressEvent> events = new ArrayList<>();
        UiStream stream = new UiStream(text -> text.replace("a\"b", "***"), events::add);

        stream.accept("{\"@message\":\"saw a\\\"b\",\"type\":\"brand_new\"}");
        stream.accept("{\"@message\":\"\",\"diagnostic\":{\"summary\":\"bad\",\"detail\":\"a\\u0022b\"}}");
        stream.accept("plain a\"b");

        assertThat(events)
                .map(event -> event.kind() + " " + event)
                .containsExactly("brand_new saw ***", "diagnostic Error: bad: ***", "log plain ***");
    }

    @Test
    void damagedLinesNeverHideALaterError() {
        List<String> lines = List.of(
                "{\"@message\":\"m\",\"type\":\"planned_change\",\"change\":{\"resource\":{\"addr\":\"a.b\"},\"action\":\"create\"}}",
                "{\"@message\":7,\"type\":\"change_summary\",\"changes\":{\"add\":1e99,\"remove\":\"x\"},\"hook\":[]}",
                "{\"@message\":\"m\",\"diagnostic\":{\"severity\":1,\"range\":{\"filename\":\"f\",\"start\":{\"line\":2}}}}",
                "│ Error: x",
                "│   on f line 3:",
                "│",
                "╷",
                "Warning: y",
                "");
        Random random = new Random(3);
        for (int i = 0; i < 2000; i++) {
            StringBuilder log = new StringBuilder();
            random.ints(6, 0, lines.size())
                    .forEach(line -> log.append(lines.get(line)).append("\r\n"));
            int cut = random.nextInt(log.length());
            log.delete(cut, cut + random.nextInt(12));

            UiStream stream = UiStream.of(log + "\n{\"@message\":\"\",\"diagnostic\":{\"summary\":\"last\"}}");

            assertThat(stream.diagnostics()).as(log.toString()).endsWith(Diagnostic.error("last", ""));
        }
    }

    @Test
    void refusesAPlanInANewerFormat() {
        assertThatThrownBy(() -> TerraformJson.plan(Value.of(Map.of("format_version", "2.0")), "", false, Masker.NONE))
                .hasMessageContaining("format '2.0'");
    }

    @Test
    void aSensitiveOutputIsNeverPrinted() {
        Outputs outputs = Outputs.of(Output.of("zones", List.of("a")), Output.sensitive("key", Map.of("k", "hunter2")));
        Inputs inputs = Inputs.builder()
                .putAll(outputs)
                .put("token", Secret.of("hunter2"))
                .build();

        assertThat(outputs + " " + inputs + " " + outputs.nonSensitive())
                .doesNotContain("hunter2")
                .contains("zones");
        assertThatThrownBy(outputs.get("key")::text).hasMessageContaining("is sensitive");
        assertThat(outputs.get("key").secret().reveal()).isEqualTo("{\"k\":\"hunter2\"}");
    }
}
