package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliBinaryTest {
    @TempDir
    Path root;

    private CliFixture cli;

    @BeforeEach
    void writeModule() {
        cli = new CliFixture(root, "terraform").write("main.tf", GREETER);
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(
                        () -> cli.unit(cli.engine().binary("terraform-absent").build())
                                .build()
                                .run(APPLY))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'terraform-absent' is not on the PATH");
    }

    @ParameterizedTest
    @CsvSource({
        "Terraform v1.4.7, 1.4, oldest supported is 1.5",
        "Terraform v0.12.23, 0.12.23, oldest supported is 1.5",
        "OpenTofu v1.5.0, 1.5, oldest supported is 1.6",
        "Terraform v1.15.5, 1.1, is Terraform 1.15.5",
        "Terraform v1.15.5, 1.15.4, is Terraform 1.15.5",
        "Packer v1.9.0, 1.9, neither Terraform nor OpenTofu"
    })
    void anUnfitProgramIsRefused(String banner, String wanted, String reason) {
        CliEngine engine = cli.engine()
                .binary(cli.script("other", "echo " + banner).toString())
                .build();

        assertThatThrownBy(
                        () -> cli.unit(engine).terraformVersion(wanted).build().run(APPLY))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aVersionIsMetByItsPrefixOrByTheProgramMappedToIt() {
        Needs.program("tofu");
        cli.write("main.tofu", "output \"tool\" { value = \"tofu\" }");
        CliEngine engine = cli.engine().binary("0.12.23", "tofu").build();

        assertThat(cli.unit(engine)
                        .terraformVersion("1")
                        .build()
                        .run(UnitRequest.plan())
                        .plan()
                        .orElseThrow()
                        .outputChanges())
                .containsOnlyKeys("greeting");
        assertThat(cli.unit(engine)
                        .terraformVersion("0.12.23")
                        .build()
                        .run(APPLY)
                        .outputs()
                        .names())
                .containsExactly("tool");
    }

    @Test
    void aCrashIsReportedWithItsLastWordsMasked() {
        Path crashing = cli.script(
                "crashing", "[ $1 = version ] && exec echo Terraform v1.9.0\necho \"panic: $KEY\" >&2; exit 11");

        assertThatThrownBy(
                        () -> cli.unit(cli.engine().binary(crashing.toString()).build())
                                .environment("KEY", Secret.of("hunter2"))
                                .build()
                                .run(APPLY))
                .hasMessageContainingAll("exit code 11", "panic: [secret]");
    }

    @Test
    void aShimChoosesByTheModulesVersionFileAndAnEditToItIsNoticed() {
        Path shim = cli.script("shim", """
                while [ ! -f "${top:=$PWD}/.version" ]; do top=${top%%/*}; [ -n "$top" ] || exit 126; done
                [ $1 = version ] && exec echo "Terraform v$(cat "$top/.version")"
                exec '%s' "$@"
                """.formatted(Needs.program("terraform")));
        cli.write("app/main.tf", GREETER).write(".version", "1.9.0");
        CliUnit.Builder unit = cli.unit(cli.engine().binary(shim.toString()).build())
                .path("app")
                .terraformVersion("1.9");
        assertThat(unit.build().run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);

        unit.backend(Backend.local(root.resolve("moved.tfstate"))).onBackendChange(BackendChange.COPY_STATE);
        assertThat(unit.build().outputs().names()).containsExactly("greeting");

        cli.write(".version", "1.10.0");
        assertThatThrownBy(() -> unit.build().run(APPLY)).hasMessageContaining("is Terraform 1.10.0");
    }
}
