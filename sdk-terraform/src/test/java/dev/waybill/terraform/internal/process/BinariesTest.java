package dev.waybill.terraform.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinariesTest {
    @TempDir
    Path bin;

    @Test
    void aProgramNamedAfterAVersionRunsWhereTheUsualOneIsAbsentOrAnother() throws IOException {
        Path standIn = install("tofu-1.4.6", "OpenTofu v1.9.0");
        assertThat(programFor("1.4.6")).isEqualTo(standIn);

        Path usual = install("terraform", "Terraform v1.15.5");
        install("tofu-1.15", "OpenTofu v1.15.0");

        assertThat(programFor("1.4.6")).isEqualTo(standIn);
        assertThat(programFor("1.15")).isEqualTo(usual);
        assertThatThrownBy(() -> programFor("1.5.7")).hasMessageContainingAll("'1.5.7'", "terraform-VERSION");
    }

    private Path install(String name, String banner) throws IOException {
        Path program = Files.writeString(bin.resolve(name), banner);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return program;
    }

    private Path programFor(String version) throws IOException {
        return new Binaries(Binaries.USUAL, Map.of(), bin.toString())
                .resolve("unit", "", Optional.of(version), Files::readString)
                .program();
    }
}
