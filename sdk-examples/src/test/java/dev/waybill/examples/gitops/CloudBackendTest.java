package dev.waybill.examples.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A cloud block against the fake server: the workspace holds the state and the lock, and Terraform runs here. */
class CloudBackendTest {
    @TempDir
    Path root;

    @RegisterExtension
    final FakeTfe tfe = FakeTfe.builder().tls().start();

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aWorkspaceInLocalModeHoldsTheState(String tool) throws IOException {
        String workspace = tfe.createWorkspace("app", Map.of("execution-mode", "local"));
        Path certificate =
                Files.writeString(root.resolve("tfe.pem"), tfe.certificate().orElseThrow());
        String module = "resource \"terraform_data\" \"a\" {}\noutput \"greeting\" { value = \"hello\" }";

        try (CliEngine engine = CliEngine.builder(root.resolve("engine"))
                .binary(Needs.program(tool).toString())
                .build()) {
            CliUnit unit = engine.unit(
                            "app",
                            Source.of(FileSet.builder().add("main.tf", module).build()))
                    .backend(Backend.cloud(tfe.organization(), "app")
                            .with("hostname", tfe.address().getAuthority())
                            .with("token", tfe.token()))
                    .environment("SSL_CERT_FILE", certificate.toString())
                    .build();
            String planId = unit.run(UnitRequest.apply(Approval.manual()))
                    .plan()
                    .orElseThrow()
                    .id();
            UnitRequest approved = UnitRequest.apply(Approval.ofPlan(planId));

            assertThat(unit.run(approved).status()).isEqualTo(UnitStatus.APPLIED);
            assertThat(unit.run(approved).status()).isEqualTo(UnitStatus.UNCHANGED);
            assertThat(unit.outputs().get("greeting").text()).isEqualTo("hello");
        }
        assertThat(tfe.read("workspaces/" + workspace + "/current-state-version")
                        .get("data.attributes.serial")
                        .asInt())
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            terraform | backend "remote" | workspaces { prefix = "app-" } | prod     | app-prod
            terraform | backend "remote" | workspaces { prefix = "new-" } | prod     | new-prod
            tofu      | cloud            | workspaces { tags = ["app"] }  | app-prod | app-prod
            terraform | cloud            | ''                             | app-prod | app-prod
            """)
    void aModulesOwnBackendWithNoDefaultWorkspaceUsesTheUnits(
            String tool, String block, String choice, String workspace, String onServer) throws IOException {
        for (String name : List.of("app-dev", "app-prod")) {
            tfe.createWorkspace(name, Map.of("execution-mode", "local", "tag-names", List.of("app")));
        }
        String host = tfe.address().getAuthority();
        String module = """
                terraform {
                  %s {
                    hostname     = "%s"
                    organization = "%s"
                    %s
                  }
                }
                output "workspace" { value = terraform.workspace }
                """.formatted(block, host, tfe.organization(), choice);
        Path certificate =
                Files.writeString(root.resolve("tfe.pem"), tfe.certificate().orElseThrow());

        try (CliEngine engine = CliEngine.builder(root.resolve("engine"))
                .binary(Needs.program(tool).toString())
                .build()) {
            CliUnit unit = engine.unit(
                            "app",
                            Source.of(FileSet.builder().add("main.tf", module).build()))
                    .workspace(workspace)
                    .cliConfig(Secret.of("credentials \"%s\" { token = \"%s\" }"
                            .formatted(host, tfe.token().reveal())))
                    .environment("SSL_CERT_FILE", certificate.toString())
                    .build();
            if (onServer.startsWith("new-")) {
                // The server would run a workspace that it has just made, and such a plan cannot be saved.
                assertThat(unit.outputs().isEmpty()).isTrue();
            } else {
                unit.run(UnitRequest.apply(Approval.automatic()));
                assertThat(unit.outputs().get("workspace").text()).isEqualTo(workspace);
            }
        }
        assertThat(tfe.read("organizations/" + tfe.organization() + "/workspaces/" + onServer)
                        .find("data.relationships.current-state-version.data")
                        .isPresent())
                .isEqualTo(!onServer.startsWith("new-"));
    }
}
