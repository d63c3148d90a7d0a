package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.DESTROY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliUnitTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void appliesThenFindsNothingToDoWithoutInitThenDestroys(String tool) {
        CliFixture cli = new CliFixture(root, tool).write("app/main.tf", GREETER);
        List<ProgressEvent> events = new ArrayList<>();

        UnitResult applied = cli.unit().path("./app/").build().run(APPLY.withListener(events::add));

        assertThat(applied.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(applied.plan().orElseThrow().isInitial()).isTrue();
        assertThat(applied.outputs().get("greeting").text()).isEqualTo("hello world");
        assertThat(applied.revision()).isEqualTo(Source.of(cli.source).revision());
        assertThat(events)
                .filteredOn(event -> event.kind().equals(ProgressEvent.Kind.APPLY_COMPLETE))
                .extracting(event -> event.address().orElseThrow())
                .containsExactly("terraform_data.greeting");
        assertThat(cli.commands()).containsExactly("init", "plan", "show", "apply");
        assertThat(cli.files("source")).containsExactly(cli.source.resolve("app/main.tf"));

        cli.write("README.md", "A change outside the module.");
        CliUnit unit = cli.unit().path("app").build();
        UnitResult again = unit.run(APPLY);

        assertThat(again.status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(cli.commands()).containsExactly("plan", "show");
        assertThat(again.outputs()).isEqualTo(applied.outputs()).isEqualTo(unit.outputs());

        assertThat(unit.run(DESTROY).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(cli.resources()).isEmpty();
        assertThat(unit.run(DESTROY).status()).isEqualTo(UnitStatus.UNCHANGED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void variablesKeepTheirTypeAndTextAndFollowTheStatedPrecedence(String tool) {
        StringBuilder module = new StringBuilder();
        for (String name : List.of("env", "own", "file", "builder", "request", "data")) {
            module.append("variable \"%1$s\" {}\noutput \"%1$s\" { value = var.%1$s }\n".formatted(name));
        }
        CliFixture cli = new CliFixture(root, tool)
                .write("main.tf", module.toString())
                .write("zzz.auto.tfvars", "own = \"own\"\nfile = \"own\"\nbuilder = \"own\"\nrequest = \"own\"\n")
                .write("envs/prod.tfvars", "file = \"file\"\nbuilder = \"file\"\nrequest = \"file\"\n");
        Value data = Value.of(Map.of(
                "big",
                new BigInteger("123456789012345678901234567890"),
                "list",
                List.of(true, "${file(\"/etc/hostname\")} %{ if } $${x} \"é\"\n")));

        Outputs outputs = cli.unit()
                .environment("TF_VAR_env", "env")
                .environment("TF_VAR_own", "env")
                .variable("file", "builder")
                .variableFile("envs/prod.tfvars")
                .variable("builder", "builder")
                .variable("request", "builder")
                .build()
                .run(APPLY.withInputs(Inputs.of(Map.of("request", "request", "data", data))))
                .outputs();

        for (String name : List.of("env", "own", "file", "builder", "request")) {
            assertThat(outputs.get(name).text()).isEqualTo(name);
        }
        assertThat(outputs.get("data").value()).isEqualTo(data);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void failuresNameTheFileAndLine(String tool) {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", "\n\noutput \"x\" { value = var.missing }\n");
        UnitException inPlan = catchThrowableOfType(
                UnitException.class, () -> cli.unit().build().run(APPLY));

        cli.write("main.tf", "\nresource {\n");
        UnitException inInit = catchThrowableOfType(
                UnitException.class, () -> cli.unit().build().run(APPLY));

        assertThat(inPlan).hasMessageContainingAll("plan failed", "main.tf:3", "undeclared input variable");
        assertThat(inPlan.diagnostics().get(0).line()).hasValue(3);
        assertThat(inInit).hasMessageContainingAll("init failed", "main.tf:2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent", "overrides", "docs", "main.tf"})
    void aPathWithNoModuleIsRefusedBeforeAnythingRuns(String path) {
        CliFixture cli = new CliFixture(root, "terraform")
                .write("main.tf", GREETER)
                .write("overrides/backend_override.tf", "")
                .write("docs/.hidden.tf", GREETER)
                .write("docs/nested/main.tf", GREETER);

        assertThatThrownBy(() -> cli.unit().path(path).build().run(APPLY))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("no Terraform module", path);
        assertThat(cli.commands()).isEmpty();
        assertThat(cli.files("engine")).noneMatch(file -> file.toString().endsWith("override.tf"));
    }

    @Test
    void settingsThatCouldEscapeOrChangeTheCommandAreRefused() {
        CliUnit.Builder unit = CliEngine.builder(root).build().unit("main", Source.of(FileSet.empty()));

        assertThatThrownBy(() -> unit.path("a/../..")).hasMessageContaining("out of the source");
        assertThatThrownBy(() -> unit.variableFile("/prod.tfvars")).hasMessageContaining("out of the source");
        assertThatThrownBy(() -> unit.workspace("-lock=false")).hasMessageContaining("workspace name");
        assertThatThrownBy(() -> unit.environment("TF_CLI_ARGS_plan", "-destroy"))
                .hasMessageContaining("TF_CLI_ARGS");
        assertThatThrownBy(() -> unit.build().forceUnlock("")).hasMessageContaining("lock id");
    }

    @Test
    void theChildSeesOnlyTheEnvironmentThatWasChosen() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", """
                resource "terraform_data" "probe" {
                  provisioner "local-exec" { command = "env > %s" }
                }
                """.formatted(root.resolve("env")));
        Map<String, String> parent = Map.of(
                "PATH", System.getenv("PATH"), "TF_CLI_ARGS_plan", "-destroy", "DB_PASSWORD", "x", "ACME_ZONE", "b");

        cli.unit(cli.engine()
                        .parentEnvironment(parent)
                        .inheritEnvironment("ACME_*", "TF_*")
                        .build())
                .environment("ACME_TOKEN", Secret.of("t0ken"))
                .build()
                .run(APPLY);

        assertThat(CliFixture.read(root.resolve("env")))
                .contains("ACME_ZONE=b", "ACME_TOKEN=t0ken", "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1")
                .doesNotContain("TF_CLI_ARGS", "DB_PASSWORD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void secretsReachNoEventPlanOrMessageAndNoFileOutlivesTheRequest(String tool) throws IOException {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", """
                variable "password" {}
                variable "port" { type = number }
                resource "terraform_data" "db" {
                  input = "user:${var.password}"
                  provisioner "local-exec" { command = "echo ${var.password} $API_TOKEN" }
                }
                output "url" { value = terraform_data.db.output }
                """);
        CliUnit.Builder unit = cli.unit()
                .variable("password", Secret.of("hunter2-variable"))
                .environment("API_TOKEN", Secret.of("hunter2-environment"));
        List<String> seen = new ArrayList<>();
        UnitRequest watched = APPLY.withListener(event -> seen.add(event.toString()));

        Throwable failure = catchThrowableOfType(
                UnitException.class, () -> unit.variable("port", "x").build().run(watched));
        UnitResult result = unit.variable("port", 5432).build().run(watched);

        assertThat(failure).hasMessageContaining("number").hasMessageNotContaining("hunter2");
        assertThat(seen)
                .anyMatch(line -> line.contains("[secret] [secret]"))
                .noneMatch(line -> line.contains("hunter2"));
        assertThat(result.plan()
                        .orElseThrow()
                        .changes()
                        .get(0)
                        .after()
                        .get("input")
                        .asString())
                .isEqualTo("user:[secret]");
        assertThat(result.outputs().get("url").isSensitive()).isTrue();
        assertThat(result.outputs().get("url").secret().reveal()).isEqualTo("user:hunter2-variable");
        assertThat(cli.files("engine"))
                .noneMatch(file -> CliFixture.read(file).contains("hunter2"))
                .noneMatch(file -> file.toString().endsWith("tfplan"));
        assertThat(Files.getPosixFilePermissions(cli.engineFile("init.json").getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void planOnlyAppliesNothingAndTargetsNarrowTheApply() {
        CliFixture cli = new CliFixture(root, "terraform")
                .write("main.tf", "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" {}\n");
        CliUnit whole = cli.unit().build();

        UnitResult planned = whole.run(UnitRequest.plan());

        assertThat(planned.status()).isEqualTo(UnitStatus.PLANNED);
        assertThat(planned.plan().orElseThrow().summary().added()).isEqualTo(2);
        assertThat(whole.pendingPlan()).isEmpty();
        assertThat(cli.state).doesNotExist();

        cli.unit().targets(List.of("terraform_data.b")).parallelism(1).build().run(APPLY);
        assertThat(cli.resources()).containsExactly("b");
    }

    @Test
    void aChangeToOutputsAloneIsApplied() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", "output \"n\" { value = 1 }");
        cli.unit().build().run(APPLY);

        UnitResult result = cli.write("main.tf", "output \"n\" { value = 2 }")
                .unit()
                .build()
                .run(APPLY);

        assertThat(result.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(result.plan().orElseThrow().isInitial()).isFalse();
        assertThat(cli.unit().build().run(APPLY).outputs().get("n").value().asInt())
                .isEqualTo(2);
    }

    @Test
    void destroyingNothingNeedsNoVariablesButDestroyingSomethingDoes() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", GREETER.replace("default = \"world\"", ""));
        CliUnit unit = cli.unit().build();

        assertThat(unit.run(DESTROY).status()).isEqualTo(UnitStatus.UNCHANGED);

        unit.run(APPLY.withInputs(Inputs.of(Map.of("name", "you"))));
        assertThatThrownBy(() -> unit.run(DESTROY)).hasMessageContaining("No value for required variable");
    }

    @Test
    void makingAScriptExecutableIsAChange() throws IOException {
        CliFixture cli = new CliFixture(root, "terraform")
                .write("setup.sh", "#!/bin/sh\n")
                .write("main.tf", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "./setup.sh" }
                }
                """);
        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("local-exec");

        Files.setPosixFilePermissions(cli.source.resolve("setup.sh"), PosixFilePermissions.fromString("rwx------"));

        assertThat(cli.unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void outputsAreTheSameAfterAnApplyAPlanAndARead(String tool) {
        String module = """
                output "absent" { value = null }
                output "typed" { value = { set = toset([2, 1.5]), text = "\\"type\\":\\"outputs\\"", none = null } }
                """;
        for (String more : List.of("", "output \"key\" {\n value = \"k\"\n sensitive = true\n}")) {
            CliUnit unit = new CliFixture(root, tool)
                    .write("main.tf", module + more)
                    .unit()
                    .build();
            Outputs applied = unit.run(APPLY).outputs();

            assertThat(applied).isEqualTo(unit.run(APPLY).outputs()).isEqualTo(unit.outputs());
            assertThat(applied.get("typed").type())
                    .isPresent()
                    .isEqualTo(unit.outputs().get("typed").type());
        }
    }

    @Test
    void aFailingListenerDoesNotAbandonTheApply() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", GREETER);

        UnitResult result = cli.unit().build().run(APPLY.withListener(event -> {
            throw new IllegalStateException("broken listener");
        }));

        assertThat(result.status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void requestsToOneUnitTakeTurns() throws Exception {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", GREETER);
        CliUnit first = cli.unit().build();
        CliUnit ofAnotherEngine = cli.unit().build();
        ExecutorService threads = Executors.newCachedThreadPool();
        List<UnitStatus> statuses = new ArrayList<>();

        for (Future<UnitResult> result : threads.<UnitResult>invokeAll(
                List.of(() -> first.run(APPLY), () -> first.run(APPLY), () -> ofAnotherEngine.run(APPLY)))) {
            statuses.add(result.get().status());
        }
        threads.shutdown();

        assertThat(statuses).containsExactlyInAnyOrder(UnitStatus.APPLIED, UnitStatus.UNCHANGED, UnitStatus.UNCHANGED);
    }
}
