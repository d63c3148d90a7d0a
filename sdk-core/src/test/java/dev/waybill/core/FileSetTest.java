package dev.waybill.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSetTest {
    @TempDir
    Path directory;

    @Test
    void keepsKratixsOrderAndSurvivesTheDisk() {
        FileSet files = FileSet.builder()
                .add("net.tf", "1")
                .add("net-extra.tf", "2")
                .add("./net//vpc.tf", "3")
                .add("Z", "")
                .build();

        files.writeTo(directory);

        assertThat(files.paths()).containsExactly("Z", "net/vpc.tf", "net-extra.tf", "net.tf");
        assertThat(FileSet.read(directory)).isEqualTo(files).isNotEqualTo(files.filter(path -> path.endsWith(".tf")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/a", "C:/a", "../a", "a/../b", ".git", "a/.Git/b", ".git./a", "GIT~1/a", ".g\u200cit/a", "a\nb"
            })
    void refusesUnsafePaths(String path) {
        assertThatThrownBy(() -> FileSet.builder().add(path, "")).isInstanceOf(InvalidInputException.class);
    }

    @ParameterizedTest
    @CsvSource({"a, ./a, twice", "a, a/b/c, both a file and a directory", "a/b/c, a, both a file and a directory"})
    void refusesClashes(String first, String second, String message) {
        FileSet.Builder builder =
                FileSet.builder().add(".gitignore", "").add("a.tf", "").add(first, "");

        assertThatThrownBy(() -> builder.add(second, "")).hasMessageContaining(message);
    }

    @Test
    void sharesNoBytes() {
        byte[] given = {1};
        FileSet files = FileSet.builder().add("a", given).build();

        given[0] = 2;
        files.bytes("a")[0] = 3;

        assertThat(files.bytes("a")).containsExactly(1);
    }

    @Test
    void refusesWhatPassesALimitWithoutReadingIt() throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(directory.resolve("huge").toFile(), "rw")) {
            file.setLength(3L << 30);
        }

        assertThatThrownBy(() -> FileSet.read(directory)).hasMessageContainingAll("'huge'", "maxBytes");
        assertThatThrownBy(() -> FileSet.builder().maxFiles(1).add("a", "").add("b", ""))
                .hasMessageContaining("maxFiles");
    }

    @Test
    void followsOnlyLinksThatStayInside() throws IOException {
        Path output = Files.createDirectory(directory.resolve("output"));
        Files.createSymbolicLink(output.resolve("inside"), Files.writeString(output.resolve("a"), "text"));
        assertThat(FileSet.read(output).text("inside")).isEqualTo("text");

        Files.createSymbolicLink(output.resolve("outside"), Files.writeString(directory.resolve("private"), "x"));
        assertThatThrownBy(() -> FileSet.read(output)).hasMessageContaining("outside is neither a file nor a link");
    }
}
