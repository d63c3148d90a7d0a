package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static dev.waybill.terraform.CliFixture.HOLD;
import static dev.waybill.terraform.CliFixture.idOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CliInputsTest {
    @TempDir
    Path root;

    @Test
    void aRotatedSecretStaysHiddenInAPlanThatOnlyRemovesIt() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", """
                variable "user" {}
                variable "password" {}
                resource "terraform_data" "host" { input = "in plain view" }
                resource "terraform_data" "url" { input = "${var.user}:${var.password}@${terraform_data.host.id}" }
                output "password" { value = var.password }
                """);
        CliUnit.Builder unit = cli.unit().variable("user", Secret.of("operator"));
        unit.variable("password", Secret.of("hunter2")).build().run(APPLY);

        Plan plan = unit.variable("password", Secret.of("rotated"))
                .build()
                .run(UnitRequest.destroy(Approval.manual()))
                .plan()
                .orElseThrow();

        assertThat(plan.render().text()).contains("in plain view", "[secret]").doesNotContain("hunter2");
        assertThat(CliFixture.read(cli.engineFile("pending.json"))).doesNotContain("hunter2");
        // The stored form: a digest of the text, and one of how it was shown.
        assertThat(CliFixture.read(cli.engineFile("secrets.json")))
                .contains("\"texts\":{", "\"f52fbd32b2b3\":\"edc9152cd2aa\"", "\"version\":1")
                .doesNotContain("hunter2");
    }

    @Test
    void jsonTextIsACollectionOnlyWhereTheModuleDeclaresOneAndItsPartsStaySecret() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", """
                variable "zones" { type = list(string) }
                variable "text" { type = string }
                variable "untyped" {}
                variable "keys" { type = map(string) }
                resource "terraform_data" "a" { input = var.keys["db"] }
                output "all" { value = [var.zones[1], var.text, var.untyped] }
                output "key" { value = var.keys["db"] }
                """);
        String list = "[\"a\", \"${b}\"]";

        UnitResult result = cli.unit()
                .variable("zones", list)
                .variable("text", list)
                .variable("untyped", list)
                .variable("keys", Secret.of("{\"db\": \"hunter2\"}"))
                .build()
                .run(APPLY);

        assertThat(result.outputs().get("all").value().asStringList()).containsExactly("${b}", list, list);
        assertThat(result.outputs().get("key").isSensitive()).isTrue();
        assertThat(result.plan().orElseThrow().render().text())
                .contains("[secret]")
                .doesNotContain("hunter2");
    }

    @Test
    void upgradingFetchesARemoteModuleAgainAndVoidsAPlanOfTheOldOne() throws IOException {
        Path archive = root.resolve("module.zip");
        CliFixture cli =
                new CliFixture(root, "terraform").write("main.tf", "module \"m\" { source = \"" + archive + "\" }");
        CliUnit unit = cli.unit().upgradeProviders(true).build();
        List<UnitResult> results = new ArrayList<>();

        for (String greeting : List.of("hello", "hello", "welcome")) {
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
                zip.putNextEntry(new ZipEntry("main.tf"));
                zip.write(GREETER.replace("hello", greeting).getBytes(UTF_8));
            }
            results.add(unit.run(HOLD));
        }

        assertThat(idOf(results.get(1))).isEqualTo(idOf(results.get(0)));
        assertThat(unit.pendingPlan().orElseThrow().render().text()).contains("welcome world");
    }

    @Test
    void anOutputTooLongForALineOfProgressIsReturnedWhole() {
        String text = "0123456789".repeat(450_000);
        CliFixture cli = new CliFixture(root, "terraform")
                .write("big.txt", text)
                .write("main.tf", "output \"o\" { value = file(\"big.txt\") }");

        UnitResult result = cli.unit().build().run(APPLY);

        assertThat(result.outputs().get("o").text().equals(text)).isTrue();
        assertThat(result.plan().orElseThrow().render().text()).contains("too large to show");
    }

    @Test
    void withoutAUtf8LocaleInheritedTextArrivesIntactAndOtherTextIsRefused() throws Exception {
        new CliFixture(root, "terraform")
                .write("main.tf", "variable \"city\" {}\noutput \"city\" { value = urlencode(var.city) }");
        String java = ProcessHandle.current().info().command().orElseThrow();
        ProcessBuilder command = new ProcessBuilder(
                "sh",
                "-c",
                "LC_ALL=C TF_VAR_city=$(printf 'Z\\303\\274rich') exec \"$@\"",
                "sh",
                java,
                "-cp",
                System.getProperty("java.class.path"),
                WithoutLocale.class.getName(),
                root.toString());

        String printed = new String(
                command.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);

        assertThat(printed).containsPattern("Z%C3%BCrich\n.*'TF_VAR_city'.*LANG=C.UTF-8.*\n.*The target.*LANG=C.UTF-8");
    }

    static final class WithoutLocale {
        public static void main(String[] arguments) {
            CliFixture cli = new CliFixture(Path.of(arguments[0]), "terraform");
            CliEngine engine = cli.engine().inheritEnvironment("TF_VAR_*").build();
            for (CliUnit.Builder unit : List.of(
                    cli.unit(engine),
                    cli.unit(engine).environment("TF_VAR_city", "Gen\u00e8ve"),
                    cli.unit(engine).targets(List.of("a.b[\"\u00e8\"]")))) {
                try {
                    System.out.println(
                            unit.build().run(APPLY).outputs().get("city").text());
                } catch (InvalidInputException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
