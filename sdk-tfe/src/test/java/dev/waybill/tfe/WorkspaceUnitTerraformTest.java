package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A workspace unit against a fake that really runs Terraform, so that variables and logs are the real ones. */
class WorkspaceUnitTerraformTest {
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.refusingDestruction());
    private static final String ROOT = """
            variable "plain" {}
            variable "hidden" { sensitive = true }
            output "plain" { value = var.plain }
            output "hidden" {
              value     = var.hidden
              sensitive = true
            }
            """;

    @Test
    void inputsComeBackUnchangedAndAnErrorNamesItsLine() {
        Value awkward = Value.of(Map.of(
                "${key}", List.of("%{ if x }", "$${a} \"q\" \\ \r\n", true, new BigDecimal("12345678901234567890.5"))));
        UnitRequest request = APPLY.withInputs(Inputs.builder()
                .put("plain", awkward)
                .putSensitive("hidden", awkward)
                .build());
        try (FakeTfe fake =
                        FakeTfe.builder().terraform(Needs.program("terraform")).start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build()) {
            WorkspaceUnit.Builder unit =
                    WorkspaceUnit.builder(tfe, fake.createWorkspace("app")).pollInterval(Duration.ofMillis(100));

            assertThat(unit.source(rootOf(ROOT)).build().run(request).outputs())
                    .isEqualTo(Outputs.of(Output.of("plain", awkward), Output.sensitive("hidden", awkward)));
            assertThatThrownBy(() -> unit.source(rootOf(ROOT + "output \"bad\" { value = a.b }"))
                            .build()
                            .run(request))
                    .isInstanceOf(RunException.class)
                    .hasMessageContaining("main.tf:8: Error: Reference to undeclared resource");
        }
    }

    @Test
    void aPlanShowsValuesButNotASecretInputThatTheModuleDoesNotMark() {
        String root = "variable \"pw\" {}\nresource \"terraform_data\" \"a\" { input = { user = \"ada\", pw = var.pw,"
                + " url = urlencode(\"${var.pw}!\"), data = base64encode(var.pw) } }";
        try (FakeTfe fake =
                        FakeTfe.builder().terraform(Needs.program("terraform")).start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build()) {
            var plan = WorkspaceUnit.builder(tfe, fake.createWorkspace("app"))
                    .pollInterval(Duration.ofMillis(100))
                    .source(rootOf(root))
                    .build()
                    .run(UnitRequest.apply(Approval.manual())
                            .withInputs(Inputs.builder()
                                    .putSensitive("pw", "hunter2@cafe\u0301")
                                    .build()))
                    .plan()
                    .orElseThrow();

            assertThat(plan.render().markdown()).contains("+ input.user = \"ada\"", "+ input.pw = \"[secret]\"");
            assertThat(plan.json().orElseThrow().toJson()).doesNotContain("hunter2", "aHVudGVy");
        }
    }

    private static Source rootOf(String text) {
        return Source.of(FileSet.builder().add("main.tf", text).build());
    }
}
