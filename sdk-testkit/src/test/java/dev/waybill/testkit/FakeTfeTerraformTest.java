package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FakeTfeTerraformTest {
    private static final String AUTO = "'auto-apply':true";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder()
            .terraform(Needs.program("terraform"))
            .environment(Map.of("TF_VAR_caller", "given"))
            .start();

    private final TfeWire wire = new TfeWire(fake);

    @Test
    void appliesWithVariablesKeepsStateAndDestroys() throws InterruptedException {
        String workspace = fake.createWorkspace("app", Map.of("working-directory", "live"));
        fake.uploadConfiguration(
                workspace,
                FileSet.builder()
                        .add("live/main.tf", """
                        terraform {
                          backend "pg" {}
                        }
                        variable "text" {}
                        variable "list" {}
                        variable "caller" {}
                        variable "env" {}
                        module "shared" { source = "../shared" }
                        output "all" { value = [var.text, var.list, var.caller, var.env] }
                        """)
                        .add("live/terraform.tfvars", "text = \"weaker than the workspace's\"")
                        .add("shared/main.tf", "resource \"terraform_data\" \"a\" {}")
                        .build());
        String variables = "/workspaces/" + workspace + "/vars";
        wire.post(variables, attributes("'key':'text','value':'${x} $${y} %{z} \\\\ \\'\\né','category':'terraform'"))
                .id();
        wire.post(variables, attributes("'key':'list','value':'[1, 2]','hcl':true,'category':'terraform'"))
                .id();
        wire.post(variables, attributes("'key':'TF_VAR_env','value':'set','sensitive':true,'category':'env'"))
                .id();

        String saved = wire.run(workspace, "'save-plan':true");
        wire.awaitStatus(saved, "planned_and_saved");
        assertThat(TfeWire.fetch(
                                wire.get("/runs/" + saved + "/plan/json-output").header("Location"))
                        .json()
                        .get("resource_changes[0].address")
                        .asString())
                .isEqualTo("module.shared.terraform_data.a");
        fake.person().confirm(saved);
        wire.awaitStatus(saved, "applied");
        assertThat(wire.outputs(workspace).get("all"))
                .isEqualTo(Value.of(List.of("${x} $${y} %{z} \\ \"\né", List.of(1, 2), "given", "set")));
        assertThat(wire.log(saved, "apply")).contains("\"type\":\"apply_complete\"");

        wire.awaitStatus(wire.run(workspace, AUTO), "planned_and_finished");
        wire.awaitStatus(wire.run(workspace, AUTO + ",'is-destroy':true"), "applied");
        assertThat(wire.get("/workspaces/" + workspace)
                        .attribute("resource-count")
                        .asInt())
                .isZero();
    }

    @Test
    void aFailedPlanLogsTerraformsDiagnostic() throws InterruptedException {
        String run = wire.run(configured("output \"a\" { value = var.undeclared }"), AUTO);
        wire.awaitStatus(run, "errored");
        assertThat(wire.log(run, "plan")).contains("\"summary\":\"Reference to undeclared input variable\"");
    }

    @Test
    void aFailedApplyKeepsWhatItMade() throws InterruptedException {
        String workspace = configured("""
                resource "terraform_data" "made" { input = "x" }
                resource "terraform_data" "failing" {
                  lifecycle {
                    precondition {
                      condition     = terraform_data.made.id == ""
                      error_message = "Known only while applying."
                    }
                  }
                }
                """);
        wire.awaitStatus(wire.run(workspace, AUTO), "errored");
        assertThat(wire.get("/workspaces/" + workspace + "/resources").each("attributes.address"))
                .containsExactly("terraform_data.made");
    }

    @Test
    void cancellingAnApplyKeepsWhatItMadeBeforeTheNextRunPlans(@TempDir Path folder) throws InterruptedException {
        Path marker = folder.resolve("started");
        String workspace = configured("""
                resource "terraform_data" "made" {}
                resource "terraform_data" "slow" {
                  depends_on = [terraform_data.made]
                  provisioner "local-exec" { command = "touch '%s'; exec sleep 170" }
                }
                """.formatted(marker));
        String run = wire.run(workspace, AUTO);
        wire.awaitStatus(run, "applying");
        while (!Files.exists(marker)) {
            Thread.sleep(20);
        }
        fake.person().cancel(run);
        wire.awaitStatus(run, "canceled");
        assertThat(wire.get("/workspaces/" + workspace + "/resources").each("attributes.address"))
                .contains("terraform_data.made");
    }

    private String configured(String configuration) {
        String workspace = fake.createWorkspace("app");
        fake.uploadConfiguration(
                workspace, FileSet.builder().add("main.tf", configuration).build());
        return workspace;
    }
}
