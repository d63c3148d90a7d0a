package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.DESTROY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.terraform.internal.cli.StateObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliBackendTest {
    @TempDir
    Path root;

    private CliFixture greeter(String tool) {
        return new CliFixture(root, tool).write("main.tf", GREETER);
    }

    @Test
    void anEngineCanRefuseAnyStateOnItsOwnMachine() {
        CliFixture fixture = greeter("terraform");
        CliEngine engine = fixture.engine().refuseLocalState(true).build();

        for (CliUnit.Builder unit :
                List.of(fixture.unit(engine), fixture.unit(engine).backend(Backend.ofModule()))) {
            assertThatThrownBy(() -> unit.build().run(UnitRequest.apply(Approval.automatic())))
                    .hasMessageContaining("Give it a remote backend");
        }
        assertThat(fixture.commands()).containsOnly("init");
    }

    @Test
    void theAzurermOverrideIsTheSameFromSettingsAndFromEitherCustomForm() {
        String block = """
                backend "azurerm" {
                  resource_group_name = "rg"
                  storage_account_name = "account"
                  container_name = "tfstate"
                  key = "app.tfstate"
                }
                """;
        String file = "terraform {\n" + block.indent(2) + "}\n";

        assertThat(Backend.azurerm("rg", "account", "tfstate", "app.tfstate").text())
                .isEqualTo(file);
        assertThat(Backend.custom(file).text()).isEqualTo(file);
        assertThat(Backend.custom("\uFEFF# terraform {\r\n/* two\r\nlines */ " + block.replace("\n", "\r\n"))
                        .text())
                .isEqualToIgnoringWhitespace(file);
    }

    @Test
    void defaultsAreDerivedAsEachUpstreamDoes() {
        assertThat(Backend.tfControllerDefault("team", "app").text())
                .contains(
                        "backend \"kubernetes\"",
                        "secret_suffix = \"app\"",
                        "namespace = \"team\"",
                        "in_cluster_config = true");
        assertThat(Backend.terraformOperatorDefault("team", "app").text())
                .contains(
                        "\"hashicorp-consul-server.tf-system:8500\"",
                        "scheme = \"http\"",
                        "path = \"terraform/team/app.tfstate\"");
    }

    @Test
    void aCloudBlockHasAWorkspacesBlockAndShowsNoToken() {
        Backend cloud = Backend.cloud("acme", "app").with("token", Secret.of("hunter2"));

        assertThat(cloud.text())
                .isEqualToIgnoringWhitespace(
                        "terraform { cloud { organization = \"acme\" token = \"[secret]\" workspaces { name = \"app\" } } }");
        assertThat(cloud.block().overrideFile()).contains("hunter2");
    }

    @Test
    void textThatIsNoBackendIsRefused() {
        assertThatThrownBy(() -> Backend.custom("# backend \"s3\" {}\nbucket = \"b\""))
                .hasMessageContaining("no backend or cloud block");
        assertThatThrownBy(() -> Backend.of("s3").with("a = 1\nb", "c"))
                .hasMessageContaining("cannot be the name of a backend's setting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void settingsStayLiteralAndBeatTheModulesOwnBackendAndOverrides(String tool) {
        String own = "terraform {\n backend \"local\" { path = \"%s\" }\n}".formatted(root.resolve("own.tfstate"));
        CliFixture cli = greeter(tool).write("backend.tf", own).write("zzz_override.tf", own);
        Path awkward = root.resolve("${a} $${b} %{c} \"d\" \\e.tfstate");

        cli.unit().backend(Backend.local(awkward)).build().run(APPLY);

        assertThat(CliFixture.resourcesIn(awkward)).containsExactly("greeting");
        assertThat(root.resolve("own.tfstate")).doesNotExist();
    }

    @Test
    void theModulesOwnBackendCanBeCompleted() {
        CliFixture cli = greeter("terraform").write("backend.tf", "terraform {\n backend \"local\" {}\n}");

        cli.unit()
                .backend(Backend.ofModule().with("path", Secret.of(cli.state.toString())))
                .build()
                .run(APPLY);

        assertThat(cli.resources()).containsExactly("greeting");
    }

    @Test
    void stateIsNeverLeftInTheWorkingCopy() {
        CliFixture cli = greeter("terraform");

        for (Backend backend :
                List.of(Backend.ofModule(), Backend.custom("backend \"local\" { path = \"here.tfstate\" }"))) {
            assertThatThrownBy(() -> cli.unit().backend(backend).build().run(APPLY))
                    .hasMessageContaining("state would be lost");
        }
        assertThat(cli.commands()).containsOnly("init");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aChangedBackendIsRefusedUntilItsStateIsCopied(String tool) {
        CliFixture cli = greeter(tool);
        cli.unit().build().run(APPLY);
        Path moved = root.resolve("moved.tfstate");
        CliUnit.Builder unit = cli.unit().backend(Backend.local(moved));

        for (UnitRequest request : List.of(APPLY, DESTROY)) {
            assertThatThrownBy(() -> unit.build().run(request)).hasMessageContainingAll("empty state", "COPY_STATE");
        }

        assertThat(unit.onBackendChange(BackendChange.COPY_STATE)
                        .build()
                        .run(APPLY)
                        .status())
                .isEqualTo(UnitStatus.UNCHANGED);
        assertThat(CliFixture.resourcesIn(moved)).isEqualTo(cli.resources()).containsExactly("greeting");
    }

    /** So does an update that a provider proposes for ever. */
    @Test
    void anApplyThatLeavesTheStateAsItWasMakesNoOlderCopyOfIt() throws IOException {
        CliFixture cli = greeter("terraform");
        cli.write("always.tf", "output \"always\" { value = timestamp() != \"\" }");
        cli.unit().build().run(APPLY);
        assertThat(cli.unit().build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);

        Path moved = Files.move(cli.state, root.resolve("moved.tfstate"));

        assertThat(cli.unit().backend(Backend.local(moved)).build().outputs().names())
                .contains("greeting");
    }

    @Test
    void aCopyThatIsMovedOnIsNotTakenForTheOriginal() throws IOException {
        CliFixture cli = greeter("terraform");
        cli.unit().build().run(APPLY);
        Path copy = root.resolve("copy.tfstate");
        cli.unit()
                .backend(Backend.local(copy))
                .onBackendChange(BackendChange.COPY_STATE)
                .build()
                .run(APPLY);

        Path moved = Files.move(copy, root.resolve("moved.tfstate"));

        assertThat(cli.unit().backend(Backend.local(moved)).build().outputs().names())
                .contains("greeting");
    }

    @Test
    void theOriginalOfACopyMadeByHandIsRefusedOnceTheCopyHasMovedOn() throws IOException {
        CliFixture cli = greeter("terraform");
        cli.unit().build().run(APPLY);
        Path moved = Files.copy(cli.state, root.resolve("moved.tfstate"));
        cli.write("later.tf", "resource \"terraform_data\" \"later\" {}");
        cli.unit().backend(Backend.local(moved)).build().run(APPLY);

        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("an older copy");
        Files.delete(moved);
        assertThatThrownBy(() -> cli.unit().build().outputs()).hasMessageContainingAll("an older copy", "START_EMPTY");

        assertThat(cli.resources()).containsExactly("greeting");
        assertThat(cli.unit()
                        .onBackendChange(BackendChange.START_EMPTY)
                        .build()
                        .outputs()
                        .names())
                .containsExactly("greeting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aWorkspaceHasItsOwnStateAndSwitchingToAnEmptyOneIsAChoice(String tool) {
        CliFixture cli = greeter(tool).write("workspace.tf", "output \"workspace\" { value = terraform.workspace }");
        cli.unit().build().run(APPLY);
        CliUnit.Builder staging = cli.unit().workspace("staging");

        assertThatThrownBy(() -> staging.build().run(APPLY)).hasMessageContaining("workspace 'staging'");
        UnitResult result =
                staging.onBackendChange(BackendChange.START_EMPTY).build().run(APPLY);

        assertThat(result.outputs().get("workspace").text()).isEqualTo("staging");
        assertThat(CliFixture.resourcesIn(Path.of(cli.state + ".d/staging/terraform.tfstate")))
                .containsExactly("greeting");
    }

    @Test
    void aStateThatVanishedIsNotRecreatedSilently() throws IOException {
        CliFixture cli = greeter("terraform");
        cli.unit().build().run(APPLY);
        Files.delete(cli.state);

        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("empty state");
        assertThatThrownBy(() -> cli.unit()
                        .onBackendChange(BackendChange.COPY_STATE)
                        .build()
                        .run(APPLY))
                .hasMessageContaining("restore it");
    }

    @Test
    void norIsOneThatOpenTofuEncrypts() throws IOException {
        CliFixture cli = greeter("tofu").write("encryption.tf", """
                terraform {
                  encryption {
                    key_provider "pbkdf2" "key" {
                      passphrase = "correct-horse-battery-staple"
                      iterations = 200000
                    }
                    method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
                    state { method = method.aes_gcm.aes }
                    plan { method = method.aes_gcm.aes }
                  }
                }
                """);
        CliUnit unit = cli.unit().build();
        StateVersions versions = new StateVersions(new ArrayList<>());
        for (UnitRequest request : List.of(UnitRequest.plan(), APPLY, UnitRequest.plan())) {
            unit.run(request.withApproval(versions));
        }
        assertThat(versions.seen().get(1))
                .as("its version is told, and moves only with an apply")
                .isEqualTo(versions.seen().get(0))
                .isNotEqualTo(versions.seen().get(2));
        Files.delete(cli.state);

        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("empty state");
    }

    private record StateVersions(List<String> seen) implements Approval, StateObserver {
        @Override
        public void plannedFrom(String stateVersion) {
            seen.add(stateVersion);
        }

        @Override
        public Decision decide(Plan plan) {
            return Decision.approve();
        }
    }

    @Test
    void outputsAreNotReadFromTheEmptyStateOfAChangedBackend() {
        CliFixture cli = greeter("terraform");
        cli.unit().build().run(APPLY);
        CliUnit.Builder moved = cli.unit().backend(Backend.local(root.resolve("moved.tfstate")));

        assertThatThrownBy(() -> moved.build().outputs()).hasMessageContaining("empty state");
        assertThat(moved.onBackendChange(BackendChange.COPY_STATE)
                        .build()
                        .outputs()
                        .names())
                .containsExactly("greeting");
    }

    @Test
    void resourcesOfAFailedFirstApplyAreNotLeftBehindUntilTheUnitIsForgotten() {
        CliFixture cli = new CliFixture(root, "terraform")
                .write(
                        "main.tf",
                        "resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"false\" }\n}");
        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("apply failed");
        CliUnit moved = cli.write("main.tf", GREETER)
                .unit()
                .backend(Backend.local(root.resolve("moved.tfstate")))
                .build();
        assertThatThrownBy(() -> moved.run(APPLY)).hasMessageContaining("empty state");

        moved.forget();

        assertThat(cli.files("engine")).singleElement().matches(file -> file.endsWith("lock"));
        assertThat(moved.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(cli.resources()).containsExactly("a");
    }

    @Test
    void aStateFileBesideTheModuleIsNotAbandoned() throws IOException {
        CliFixture cli = greeter("terraform");
        cli.unit(cli.engine("by-hand").build()).build().run(APPLY);
        Files.move(cli.state, cli.source.resolve("terraform.tfstate"));

        assertThatThrownBy(() -> cli.unit().build().run(APPLY))
                .hasMessageContaining("terraform.tfstate beside its module");
        assertThat(cli.unit()
                        .onBackendChange(BackendChange.COPY_STATE)
                        .build()
                        .run(APPLY)
                        .status())
                .isEqualTo(UnitStatus.UNCHANGED);
    }

    @Test
    void stateThatCouldNotBeWrittenIsKeptAndBlocksTheNextPlan() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "echo unsaved > errored.tfstate; false" }
                }
                """);
        assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("apply failed");

        assertThatThrownBy(() -> cli.write("main.tf", GREETER).unit().build().run(APPLY))
                .hasMessageContaining("state push");
        assertThat(cli.engineFile("errored.tfstate")).content().contains("unsaved");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stateLeftByAKilledProcessOutlastsANewPathAndBeingForgotten(boolean forgotten) {
        CliFixture cli = new CliFixture(root, "terraform")
                .write("old/main.tf", GREETER)
                .write("new/main.tf", GREETER)
                .write("docs/errored.tfstate", "committed");
        cli.unit().path("old").build().run(UnitRequest.plan());
        Path directory = cli.engineFile("init.json").getParent();
        CliFixture.put(directory.resolve("tree/old/errored.tfstate"), "unsaved");
        CliUnit moved = cli.unit().path("new").build();

        if (forgotten) {
            moved.forget();
        }

        assertThatThrownBy(() -> moved.run(APPLY)).hasMessageContaining("state push");
        assertThat(directory.resolve("errored.tfstate")).hasContent("unsaved");
    }
}
