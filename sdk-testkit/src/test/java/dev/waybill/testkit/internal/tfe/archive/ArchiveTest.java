package dev.waybill.testkit.internal.tfe.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Needs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    private static final String LONG_PATH = "modules/" + "deep/".repeat(24) + "main.tf";

    @Test
    void whatIsWrittenReadsBack() throws IOException {
        Random random = new Random(41);
        for (int round = 0; round < 100; round++) {
            FileSet.Builder builder = FileSet.builder();
            for (int file = random.nextInt(5); file > 0; file--) {
                byte[] content = new byte[random.nextInt(3) * 512 + random.nextInt(2)];
                random.nextBytes(content);
                builder.add("é/".repeat(random.nextInt(60)) + "f" + file, content);
            }
            FileSet files = builder.build();
            assertThat(Archive.read(Archive.of(files).bytes()).files("")).isEqualTo(files);
        }
    }

    @Test
    void damageIsRefusedOrHarmlessButNeverACrash() throws IOException {
        byte[] tar = new GZIPInputStream(new ByteArrayInputStream(
                        Archive.of(FileSet.builder().add(LONG_PATH, "text").build())
                                .bytes()))
                .readAllBytes();
        Random random = new Random(42);
        int refused = 0;
        for (int round = 0; round < 500; round++) {
            byte[] damaged = Arrays.copyOf(tar, 1 + random.nextInt(tar.length));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(zipped)) {
                out.write(damaged);
            }
            try {
                assertThat(Tar.read(zipped.toByteArray())).hasSizeLessThanOrEqualTo(1);
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(250);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ustar", "gnu", "pax"})
    void unpacksWhatTarPacks(String format, @TempDir Path folder) throws Exception {
        Path source = folder.resolve("source");
        FileSet.builder().add(LONG_PATH, "text").add("run.sh", "").build().writeTo(source);
        assertThat(source.resolve("run.sh").toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(source.resolve("link"), Path.of("run.sh"));
        Process tar = new ProcessBuilder(Needs.program("tar").toString(), "--format=" + format, "-czf", "-", ".")
                .directory(source.toFile())
                .start();

        Path target = folder.resolve("target");
        Archive.read(tar.getInputStream().readAllBytes()).extractTo(target);
        assertThat(target.resolve(LONG_PATH)).hasContent("text");
        assertThat(target.resolve("link")).isSymbolicLink().isExecutable();
    }

    @Test
    void refusesWhatWouldLeaveItsFolder() {
        List<List<Tar.Entry>> escapes = List.of(
                List.of(file("../a")),
                List.of(file("/a")),
                List.of(link("a", "../b")),
                List.of(link("a", "/b")),
                List.of(link("a", "."), file("a/b")));
        assertThat(escapes)
                .allSatisfy(entries -> assertThatThrownBy(() -> Archive.read(Tar.write(entries)))
                        .hasMessageContaining("outside the configuration"));
    }

    private static Tar.Entry file(String path) {
        return new Tar.Entry(path, Tar.Kind.FILE, new byte[0]);
    }

    private static Tar.Entry link(String path, String target) {
        return new Tar.Entry(path, Tar.Kind.LINK, target.getBytes(UTF_8));
    }
}
