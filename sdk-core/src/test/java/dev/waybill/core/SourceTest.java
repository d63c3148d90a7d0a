package dev.waybill.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceTest {
    private final FileSet files =
            FileSet.builder().add("main.tf", "a").add("bin/run", "b").build();

    @TempDir
    Path folder;

    @TempDir
    Path copy;

    @Test
    void theRevisionFollowsTheContentAlone() throws IOException {
        files.writeTo(folder);
        Files.writeString(Files.createDirectory(folder.resolve(".terraform")).resolve("cache"), "ignored");
        Source source = Source.of(folder);

        String revision = source.checkOut(Source.Target.of(copy));

        assertThat(FileSet.read(copy)).isEqualTo(files);
        assertThat(source.revision()).contains(revision);
        assertThat(Source.of(files).revision()).contains(revision);
        Files.writeString(folder.resolve("main.tf"), "changed");
        assertThat(source.revision().orElseThrow()).isNotEqualTo(revision);
    }

    @Test
    void keepsExecutablesAndPointsLinksIntoTheCopy() throws IOException {
        files.writeTo(folder);
        assertThat(folder.resolve("bin/run").toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(folder.resolve("bin/link"), folder.resolve("main.tf"));

        Source.of(folder).checkOut(Source.Target.of(copy));

        assertThat(copy.resolve("bin/run")).isExecutable();
        assertThat(copy.resolve("bin/link").toRealPath())
                .isEqualTo(copy.resolve("main.tf").toRealPath());
    }

    @Test
    void refusesALinkOutAndACopyIntoItself() throws IOException {
        Source.Target inside = Source.Target.of(Files.createDirectory(folder.resolve("work")));
        assertThatThrownBy(() -> Source.of(folder).checkOut(inside)).hasMessageContaining("into itself");

        Files.createSymbolicLink(folder.resolve("out"), copy);
        assertThatThrownBy(() -> Source.of(folder).checkOut(Source.Target.of(copy)))
                .hasMessageContaining("leads nowhere or out of");
    }

    @Test
    void aListenerHearsOfABrokenLinkAndTheRestIsCopied() throws IOException {
        files.writeTo(folder);
        Files.createSymbolicLink(folder.resolve("bin/broken"), Path.of("nowhere"));
        List<String> unusable = new ArrayList<>();

        String revision = Source.of(folder)
                .checkOut(Source.Target.of(copy).withUnusableListener((path, problem) -> unusable.add(path)));

        assertThat(unusable).containsExactly("bin/broken");
        assertThat(Source.of(copy).revision()).isEqualTo(Source.of(files).revision());
        assertThat(Source.of(folder).revision()).contains(revision);
    }
}
