package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.DESTROY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static dev.waybill.terraform.CliFixture.HOLD;
import static dev.waybill.terraform.CliFixture.approving;
import static dev.waybill.terraform.CliFixture.idOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliApprovalTest {
    @TempDir
    Path root;

    private CliFixture greeter(String tool) {
        return new CliFixture(root, tool).write("main.tf", GREETER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aHeldPlanSurvivesARestartAndExactlyThatPlanIsApplied(String tool) {
        Path outside = root.resolve("outside.tfstate");
        CliFixture cli = new CliFixture(root, tool).write("main.tf", """
                variable "unused" {}
                resource "terraform_data" "note" { input = data.terraform_remote_state.other.outputs.text }
                data "terraform_remote_state" "other" {
                  backend = "local"
                  config  = { path = "%s" }
                }
                output "note" { value = terraform_data.note.output }
                """.formatted(outside));
        String other =
                "{\"version\":4,\"serial\":1,\"lineage\":\"x\",\"outputs\":{\"text\":{\"type\":\"string\",\"value\":\"reviewed\"}}}";
        CliFixture.put(outside, other);
        UnitResult held = cli.unit().variable("unused", 1).build().run(HOLD);
        assertThat(held.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(cli.commands()).doesNotContain("apply");

        CliFixture.put(outside, other.replace("reviewed", "never reviewed"));
        CliUnit restarted = cli.unit().variable("unused", 1).build();
        assertThat(restarted.pendingPlan().orElseThrow())
                .usingRecursiveComparison()
                .withEqualsForType(Value::equals, Value.class)
                .isEqualTo(held.plan().orElseThrow());
        UnitResult applied = restarted.run(approving(held));

        assertThat(applied.outputs().get("note").text()).isEqualTo("reviewed");
        assertThat(cli.commands()).containsExactly("apply");
        assertThat(restarted.pendingPlan()).isEmpty();
        assertThat(cli.files("engine")).noneMatch(file -> file.toString().endsWith("tfplan"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void anApprovalStillFitsAfterTheEnginesDirectoryIsLost(String tool) {
        CliFixture cli = greeter(tool);
        cli.unit().build().run(APPLY);
        UnitResult held = cli.unit().variable("name", "you").build().run(HOLD);

        UnitResult result = cli.unit(cli.engine("elsewhere").build())
                .variable("name", "you")
                .build()
                .run(approving(held));

        assertThat(result.outputs().get("greeting").text()).isEqualTo("hello you");
    }

    @Test
    void committingTheApprovalBesideTheModuleDoesNotChangeThePlansId() {
        String manifest = "apiVersion: infra.contrib.fluxcd.io/v1alpha2\nkind: Terraform\nspec:\n  approvePlan: ";
        CliFixture cli = greeter("terraform").write("main.yaml", manifest).write("approved.txt", "");
        CliUnit unit = cli.unit().excludeFromPlanId("approved.*").build();
        UnitResult held = unit.run(HOLD);

        cli.write("main.yaml", manifest + idOf(held)).write("approved.txt", idOf(held));

        assertThat(idOf(unit.run(HOLD))).isEqualTo(idOf(held));
        assertThat(unit.run(approving(held)).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"variable", "input", "credential", "script", "module", "variable file", "target", "backend"})
    void anyChangedInputVoidsThePlanAndItsApprovalThoughTheChangesAreTheSame(String changed) {
        CliFixture cli = new CliFixture(root, "terraform")
                .write("app/main.tf", "variable \"v\" { default = 0 }\nmodule \"m\" { source = \"../shared\" }\n")
                .write("app/scripts/setup.sh", "true")
                .write("shared/main.tf", "resource \"terraform_data\" \"a\" {}\n")
                .write("prod.tfvars", "v = 1\n");
        CliUnit.Builder unit =
                cli.unit().path("app").variableFile("prod.tfvars").environment("KEY", Secret.of("first"));
        UnitResult held = unit.build().run(HOLD);
        UnitRequest approval = approving(held);

        switch (changed) {
            case "variable" -> unit.variable("v", 2);
            case "input" -> approval = approval.withInputs(Inputs.of(Map.of("v", 2)));
            case "credential" -> unit.environment("KEY", Secret.of("second"));
            case "script" -> cli.write("app/scripts/setup.sh", "false");
            case "module" -> cli.write("shared/more.tf", "locals {}\n");
            case "variable file" -> cli.write("prod.tfvars", "v = 2\n");
            case "target" -> unit.targets(List.of("module.m"));
            default -> unit.backend(Backend.local(root.resolve("other.tfstate")));
        }
        UnitResult result = unit.build().run(approval);

        assertThat(result.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(idOf(result)).isNotEqualTo(idOf(held));
        assertThat(cli.commands()).doesNotContain("apply");
    }

    @Test
    void aDownloadedModuleCountsByItsContentWhereverItIsInstalled() throws IOException {
        Path archive = root.resolve("module.zip");
        CliFixture cli =
                new CliFixture(root, "terraform").write("main.tf", "module \"m\" { source = \"" + archive + "\" }");
        List<String> ids = new ArrayList<>();

        for (String comment : List.of("# first", "# first", "# second")) {
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
                zip.putNextEntry(new ZipEntry("main.tf"));
                zip.write((GREETER + comment).getBytes(StandardCharsets.UTF_8));
            }
            ids.add(idOf(
                    cli.unit(cli.engine("engine" + ids.size()).build()).build().run(HOLD)));
        }

        assertThat(ids.get(1)).isEqualTo(ids.get(0)).isNotEqualTo(ids.get(2));
    }

    @Test
    void aNewerConfigurationReplacesThePendingPlan() {
        CliFixture cli = greeter("terraform");
        CliUnit unit = cli.unit().build();
        unit.run(HOLD);

        cli.write("main.tf", GREETER.replace("hello", "welcome"));
        UnitResult newer = unit.run(HOLD);

        assertThat(unit.pendingPlan().map(Plan::id)).contains(idOf(newer));
        assertThat(unit.run(approving(newer)).outputs().get("greeting").text()).isEqualTo("welcome world");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aStateWrittenSinceVoidsThePlanAndItsApproval(String tool) {
        CliFixture cli = greeter(tool);
        cli.unit().build().run(APPLY);
        CliUnit unit = cli.unit().variable("name", "you").build();
        UnitResult held = unit.run(HOLD);

        Value state = Json.parse(CliFixture.read(cli.state));
        CliFixture.put(
                cli.state, state.with("serial", state.get("serial").asInt() + 1).toJson());
        UnitResult result = unit.run(approving(held));

        assertThat(result.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(idOf(result)).isNotEqualTo(idOf(held));
        assertThat(unit.outputs().get("greeting").text()).isEqualTo("hello world");
    }

    @Test
    void driftInManualModeIsAnOrdinaryPlanThatAnOldApprovalDoesNotFit() {
        CliFixture cli = greeter("terraform");
        CliUnit unit = cli.unit().build();
        UnitResult first = unit.run(HOLD);
        unit.run(approving(first));
        cli.unit(cli.engine("someone-else").build()).build().run(DESTROY);

        UnitResult drifted = unit.run(approving(first));

        assertThat(drifted.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(unit.run(approving(drifted)).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(cli.resources()).containsExactly("greeting");
    }

    @Test
    void createUpdateAndDeleteHaveSeparateSwitches() {
        CliFixture cli = greeter("terraform");
        Approval approval = LifecycleApproval.otherwise(Approval.manual())
                .onCreate(Approval.automatic())
                .onDelete(Approval.refusingDestruction());
        CliUnit changed = cli.unit().variable("name", "you").build();

        assertThat(cli.unit().build().run(UnitRequest.apply(approval)).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(changed.run(UnitRequest.apply(approval)).status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(changed.run(UnitRequest.destroy(approval)).status()).isEqualTo(UnitStatus.REJECTED);
        assertThat(changed.pendingPlan()).isEmpty();
        assertThat(cli.resources()).containsExactly("greeting");
    }

    @Test
    void aHeldDestroyPlanIsNotAppliedByARequestToApply() {
        CliFixture cli = greeter("terraform");
        CliUnit unit = cli.unit().build();
        unit.run(APPLY);
        unit.run(UnitRequest.destroy(Approval.manual()));

        assertThat(unit.run(UnitRequest.apply(plan -> Decision.approve())).status())
                .isEqualTo(UnitStatus.UNCHANGED);
        assertThat(cli.resources()).containsExactly("greeting");
    }

    @Test
    void aDamagedPlanFileIsPlannedAgainAndANewerFormatIsRefused() {
        CliFixture cli = greeter("terraform");
        CliUnit unit = cli.unit().build();
        UnitResult held = unit.run(HOLD);
        Path description = cli.engineFile("pending.json");
        String saved = CliFixture.read(description);

        CliFixture.put(description, Json.parse(saved).with("version", 2).toJson());
        assertThatThrownBy(() -> unit.run(approving(held))).hasMessageContainingAll("format version 2", "Upgrade");

        CliFixture.put(description, saved);
        CliFixture.put(cli.engineFile("pending.tfplan"), "cut short");
        assertThat(unit.run(approving(held)).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void aHeldPlanThatHoldsTheTimeStaysApprovableUntilWhatItReadChanges() throws Exception {
        Path outside = root.resolve("outside.tfstate");
        String other =
                "{\"version\":4,\"serial\":1,\"lineage\":\"x\",\"outputs\":{\"text\":{\"type\":\"string\",\"value\":\"one\"}}}";
        CliFixture.put(outside, other);
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", """
                resource "terraform_data" "a" { input = [plantimestamp(), data.terraform_remote_state.other.outputs.text] }
                data "terraform_remote_state" "other" {
                  backend = "local"
                  config  = { path = "%s" }
                }
                """.formatted(outside));
        CliUnit unit = cli.unit().build();
        UnitResult first = unit.run(HOLD);
        CliFixture.put(outside, other.replace("one", "two"));
        UnitResult held = unit.run(HOLD);
        assertThat(idOf(held)).isNotEqualTo(idOf(first));

        long second = System.currentTimeMillis() / 1000;
        CliFixture.await(() -> System.currentTimeMillis() / 1000 > second);
        cli.write("main.yaml", "kind: Terraform\nspec: {approvePlan: " + idOf(held) + "}");

        assertThat(idOf(unit.run(HOLD))).isEqualTo(idOf(held));
        assertThat(idOf(unit.run(approving(held)))).isEqualTo(idOf(held));
        assertThat(cli.resources()).contains("a");
    }
}
