package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.state.StateVersionOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real command-line tools as clients of the fake, with Waybill's client as a second witness. */
class CloudBlockTest {
    private static final String CONFIGURATION = """
            variable "name" {}
            resource "terraform_data" "bucket" { input = "${var.name}-bucket" }
            output "bucket" { value = terraform_data.bucket.output }
            output "sizes" { value = { large = 12345678901234567890 } }
            output "password" {
              value     = "hunter2"
              sensitive = true
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void initPlanApplyOutputAndDestroyRunRemotely(String program) throws Exception {
        try (FakeTfe fake = FakeTfe.builder()
                        .tls()
                        .terraform(Needs.program(program))
                        .start();
                TfeClient tfe = client(fake)) {
            Cli cli = new Cli(program, fake);
            cli.run("init");
            String workspace = tfe.workspaces().read(fake.organization(), "app").id();

            assertThat(cli.run("plan", "-var=name=assets")).contains("+ input  = \"assets-bucket\"", "Plan: 1 to add");
            assertThat(tfe.stateVersions().findCurrent(workspace)).isEmpty();

            String applied = cli.run("apply", "-var=name=assets");
            Run run = tfe.runs().list(workspace).iterator().next();
            assertThat(applied).contains(run.id(), "Resources: 1 added").doesNotContain("hunter2");
            assertThat(run.status()).isEqualTo(RunStatus.APPLIED);
            assertThat(fake.requests("POST", "/runs/" + run.id() + "/actions/apply"))
                    .hasSize(1);

            Value printed = Json.parse(cli.run("output", "-json"));
            Map<String, StateVersionOutput> outputs = tfe.stateVersionOutputs().readCurrentWithSecrets(workspace);
            assertThat(outputs.get("bucket").value())
                    .isEqualTo(printed.get("bucket.value"))
                    .isEqualTo(Value.of("assets-bucket"));
            assertThat(outputs.get("sizes").value().get("large").asDecimal())
                    .isEqualByComparingTo("12345678901234567890");
            assertThat(printed.get("password.value").asString()).isEqualTo("hunter2");
            assertThat(outputs.get("password").secretValue()).contains(Secret.of("hunter2"));

            assertThat(cli.run("destroy", "-auto-approve", "-var=name=assets")).contains("1 destroyed");
            assertThat(tfe.workspaces().read(workspace).resourceCount()).contains(0);
            assertThat(fake.requests()).noneMatch(request -> request.status() >= 500);
        }
    }

    @Test
    void terraformShowsAScriptedRunWithItsChecks() throws Exception {
        try (FakeTfe fake = FakeTfe.builder().tls().start()) {
            fake.script(
                    "app",
                    RunScript.succeeds()
                            .creates("aws_s3_bucket.a")
                            .costEstimate(new BigDecimal("12.5"))
                            .policyPasses()
                            .output("arn", "arn:a"));
            Cli cli = new Cli("terraform", fake);
            cli.run("init");
            assertThat(cli.run("apply", "-auto-approve"))
                    .contains(
                            "aws_s3_bucket.a will be created", "$12.5/mo", "Sentinel Result: true", "arn = \"arn:a\"");
        }
    }

    @Test
    void terraformKeepsItsStateInALocallyExecutingWorkspace() throws Exception {
        try (FakeTfe fake = FakeTfe.builder().tls().start();
                TfeClient tfe = client(fake)) {
            String workspace =
                    fake.createWorkspace("app", Map.of("execution-mode", "local", "terraform-version", "latest"));
            Cli cli = new Cli("terraform", fake);
            cli.run("init");
            cli.run("apply", "-var=name=assets");
            assertThat(tfe.stateVersionOutputs()
                            .readCurrent(workspace)
                            .get("bucket")
                            .value())
                    .isEqualTo(Value.of("assets-bucket"));
            assertThat(cli.run("plan", "-var=name=assets")).contains("No changes");
            assertThat(tfe.workspaces().read(workspace).locked()).isFalse();
        }
    }

    private static TfeClient client(FakeTfe fake) {
        return TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .caCertificates(fake.certificate().orElseThrow())
                .build();
    }

    /** Runs commands in a root that points at the fake, answering "yes" to any question. */
    private final class Cli {
        private final Path binary;
        private final Path root = folder.resolve("root");

        Cli(String program, FakeTfe fake) {
            binary = Needs.program(program);
            String host = fake.address().getAuthority();
            FileSet.builder()
                    .add("root/main.tf", CONFIGURATION)
                    .add("root/cloud.tf", """
                            terraform {
                              cloud {
                                hostname     = "%s"
                                organization = "%s"
                                workspaces { name = "app" }
                              }
                            }
                            """.formatted(host, fake.organization()))
                    .add(
                            "cli.tfrc",
                            "credentials \"" + host + "\" { token = \""
                                    + fake.token().reveal() + "\" }\n")
                    .add("ca.pem", fake.certificate().orElseThrow())
                    .add("answers", "yes\n")
                    .build()
                    .writeTo(folder);
        }

        String run(String... arguments) throws IOException, InterruptedException {
            Path output = folder.resolve("output");
            ProcessBuilder builder = new ProcessBuilder(
                            Stream.of(List.of(binary.toString()), List.of(arguments), List.of("-no-color"))
                                    .flatMap(List::stream)
                                    .toList())
                    .directory(root.toFile())
                    .redirectInput(folder.resolve("answers").toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().clear();
            builder.environment()
                    .putAll(Map.of(
                            "HOME",
                            folder.toString(),
                            "CHECKPOINT_DISABLE",
                            "1",
                            "TF_CLI_CONFIG_FILE",
                            folder.resolve("cli.tfrc").toString(),
                            "SSL_CERT_FILE",
                            folder.resolve("ca.pem").toString()));
            Process process = builder.start();
            try {
                boolean ended = process.waitFor(2, TimeUnit.MINUTES);
                String text = Files.readString(output);
                assertThat(ended && process.exitValue() == 0)
                        .as("%s succeeds:%n%s", arguments[0], text)
                        .isTrue();
                return text;
            } finally {
                process.destroyForcibly();
            }
        }
    }
}
