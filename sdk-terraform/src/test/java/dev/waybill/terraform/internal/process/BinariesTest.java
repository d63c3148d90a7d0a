package dev.waybill.terraform.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinariesTest {
    private static final String TERRAFORM = "github.com/hashicorp/terraform";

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

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void theRealProgramIsAskedOnceForAllUnitsAndSources(String name) throws IOException {
        Path real = Needs.program(name);
        assumeTrue(OS.LINUX.isCurrentOs() && Files.size(real) > 50 << 20, "a shim, or no ELF file");

        assertThat(timesAsked(real)).isEqualTo(1);
    }

    @Test
    void anyOtherProgramMayBeAShimAndIsAskedForEachUnitAndSource() throws IOException {
        assertThat(timesAsked(goProgram("real", TERRAFORM))).isEqualTo(1);

        assertThat(timesAsked(goProgram("manager", TERRAFORM + "-switcher"))).isEqualTo(3);
        assertThat(timesAsked(install("script", "#!/bin/sh\n# path\t" + TERRAFORM + "\nmod\t")))
                .isEqualTo(3);
        assertThat(timesAsked(Path.of("/bin/sh"))).isEqualTo(3);
        assertThat(timesAsked(install("damaged", "\177ELF\2\1" + "~".repeat(100))))
                .isEqualTo(3);
    }

    @Test
    void aLinkThatIsTurnedToAnotherReleaseIsNoticed() throws IOException {
        Path link = bin.resolve("terraform");
        Binaries binaries = new Binaries(Binaries.USUAL, Map.of(), bin.toString());
        Binaries.VersionProbe probe =
                program -> "Terraform v" + program.toRealPath().getFileName();

        for (String release : List.of("1.9.0", "1.10.0")) {
            Files.deleteIfExists(link);
            Files.createSymbolicLink(
                    link, Files.setLastModifiedTime(goProgram(release, TERRAFORM), FileTime.fromMillis(0)));
            assertThat(binaries.resolve("unit", "", Optional.empty(), probe).version())
                    .isEqualTo(release);
        }
    }

    /** Over one unit's two sources, and another unit. */
    private int timesAsked(Path program) throws IOException {
        AtomicInteger asked = new AtomicInteger();
        Binaries.VersionProbe probe = unused -> "Terraform v1.9." + asked.incrementAndGet();
        Binaries binaries = new Binaries(List.of(program.toString()), Map.of(), "");
        binaries.resolve("a", "first", Optional.empty(), probe);
        binaries.resolve("a", "second", Optional.empty(), probe);
        binaries.resolve("b", "second", Optional.empty(), probe);
        return asked.get();
    }

    /** An ELF header, a table of one section, and that section. */
    private Path goProgram(String name, String mainPackage) throws IOException {
        ByteBuffer file = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        file.put("\177ELF\2\1".getBytes(ISO_8859_1)).putLong(0x28, 64).putShort(0x3c, (short) 1);
        file.putLong(64 + 0x18, 128)
                .put(128, ("\377 Go buildinf:go1.24path\t" + mainPackage + "\nmod\t").getBytes(ISO_8859_1));
        return Files.write(install(name, ""), file.array());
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
